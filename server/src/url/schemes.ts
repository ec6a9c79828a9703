// What each scheme names, and what the browser does when a link to it on a web page is clicked.

export interface SchemeDescription {
  /** A noun phrase in plain words, with no capital and no full stop. */
  meaning: string;
  click: 'loads' | 'hands-off' | 'blocked' | 'runs';
}

const MEANINGS: Record<SchemeDescription['click'], Record<string, string>> = {
  loads: {
    http: 'a web address, not encrypted',
    https: 'a web address, encrypted',
    blob: 'data in the memory of the page that made it, gone when that page closes',
    about: 'a page built into the browser; a web page may open only about:blank',
  },
  runs: {
    javascript: 'code that runs in the page',
  },
  blocked: {
    data: 'a file held in the URL itself',
    file: "a file on the visitor's own computer",
    ws: 'a WebSocket for scripts to open, not encrypted',
    wss: 'a WebSocket for scripts to open, encrypted',
    chrome: "one of the browser's own pages",
    'view-source': "the browser's view of a page's source",
  },
  'hands-off': {
    mailto: 'a new email message',
    tel: 'a phone call',
    sms: 'a new text message',
    callto: 'a call in a calling application',
    sip: 'an internet phone call',
    xmpp: 'an XMPP chat',
    matrix: 'a Matrix room or user',
    irc: 'an IRC chat',
    ircs: 'an IRC chat, encrypted',
    geo: 'a place on a map',
    webcal: 'a calendar to subscribe to',
    feed: 'a feed to subscribe to',
    magnet: 'a download from a peer-to-peer network',
    bitcoin: 'a Bitcoin payment',
    otpauth: 'an account for an authenticator app',
    urn: 'a lasting name that does not say where to find the thing',
    ftp: 'a file on an FTP server, which browsers no longer open themselves',
    ftps: 'a file on an FTP server, encrypted',
    sftp: 'a file on an SSH server',
    smb: 'a shared directory on a network',
    git: 'a Git repository',
    ssh: 'a remote login, encrypted',
    telnet: 'a remote login, not encrypted',
    news: 'a Usenet group or article',
    nntp: 'a Usenet group or article on a named server',
    gopher: 'a Gopher menu or file, which browsers no longer open themselves',
    gemini: 'a page for a Gemini client',
    ipfs: 'content on the IPFS network',
    intent: 'a link into an Android app',
    market: 'a page in the Google Play app',
    'itms-apps': "a page in Apple's App Store",
    facetime: 'a FaceTime call',
    discord: 'a link into Discord',
    msteams: 'a link into Microsoft Teams',
    obsidian: 'a link into Obsidian',
    skype: 'a link into Skype',
    slack: 'a link into Slack',
    spotify: 'a link into Spotify',
    steam: 'a link into Steam',
    tg: 'a link into Telegram',
    viber: 'a link into Viber',
    vscode: 'a link into Visual Studio Code',
    whatsapp: 'a link into WhatsApp',
    zoommtg: 'a Zoom meeting',
  },
};

const WEB_HANDLER: SchemeDescription = {
  meaning: 'a link for a web application that the visitor has registered for this scheme',
  click: 'hands-off',
};
const UNKNOWN: SchemeDescription = {
  meaning: 'a link for an application that has registered this scheme, if the visitor has one',
  click: 'hands-off',
};

/** Takes a scheme in any case, with or without its colon. */
export function describeScheme(scheme: string): SchemeDescription {
  const name = scheme.toLowerCase().replace(/:$/, '');
  for (const [click, meanings] of Object.entries(MEANINGS)) {
    if (Object.hasOwn(meanings, name)) return { meaning: meanings[name]!, click: click as SchemeDescription['click'] };
  }
  return /^web\+[a-z]+$/.test(name) ? WEB_HANDLER : UNKNOWN;
}
