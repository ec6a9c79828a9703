import { registerFileLanguage } from '../languages/registry.ts';
import type { HostingProvider } from './provider.ts';
import { cloudflare } from './providers/cloudflare.ts';
import { firebase } from './providers/firebase.ts';
import { githubPages } from './providers/github-pages.ts';
import { netlify, netlifyOrCloudflare } from './providers/netlify.ts';
import { staticServer, unknownProvider } from './providers/static-server.ts';
import { vercel } from './providers/vercel.ts';

/** Where one directory holds the files of two providers, the earlier one wins. */
export const HOSTING_PROVIDERS: HostingProvider[] = [
  netlify,
  vercel,
  cloudflare,
  firebase,
  // A site that left GitHub Pages often keeps its CNAME, but no site there has a _redirects.
  netlifyOrCloudflare,
  githubPages,
  staticServer,
];

export const DEFAULT_PROVIDER = unknownProvider;

for (const language of HOSTING_PROVIDERS.flatMap(({ ruleLanguages = [] }) => ruleLanguages)) {
  registerFileLanguage(language);
}
