// Recognizes redirects that replace a page with another one, rather than move it.

const LOGIN_PATH =
  /\/(?:\w*log[-_]?[io]n|sign[-_]?(?:in|on)|sso|auth(?:orize|wall)?|oauth2?|sessions?\/new)(?:[/.;]|$)/i;
const LOGIN_HOSTNAME = /^(?:login|signin|sso|auth|accounts?|consent)\./;
/** The root, or a locale's directory such as `/en-us/`, with or without an index page. */
const HOME_PATH = /^\/(?:[a-z]{2}(?:[-_][a-z]{2})?(?:\/|$))?(?:(?:index|default|home)(?:\.\w+)?\/?)?$/i;

const isLoginPage = (url: URL) => LOGIN_PATH.test(url.pathname) || LOGIN_HOSTNAME.test(url.hostname);
const isHomePage = (url: URL) => HOME_PATH.test(url.pathname);

/** Whether `target` is a login page or a home page and `original` is not. */
export const isSubstitutePage = (original: URL, target: URL): boolean =>
  (isLoginPage(target) && !isLoginPage(original)) ||
  (isHomePage(target) && !(isHomePage(original) && original.search === ''));
