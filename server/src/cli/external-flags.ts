import { DEFAULT_EXTERNAL_OPTIONS as DEFAULTS } from '../../../shared/external-links.ts';

export const EXTERNAL_FLAGS = {
  external: { description: 'also request the links to other sites' },
  'allow-private': { description: 'with --external: also request loopback and private addresses' },
  timeout: { value: 'SECONDS', description: `the limit of one request; the default is ${DEFAULTS.timeout}` },
  'cache-lifetime': {
    value: 'HOURS',
    description: `how long a success is reused; the default is ${DEFAULTS.cacheLifetime}`,
  },
  'host-concurrency': {
    value: 'N',
    description: `simultaneous requests to a host; the default is ${DEFAULTS.hostConcurrency}`,
  },
  'user-agent': { value: 'TEXT', description: 'the User-Agent header of the requests' },
  header: { value: 'HOST=NAME:VALUE', description: 'a request header for one host; may be repeated' },
};
