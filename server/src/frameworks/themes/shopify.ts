// https://shopify.dev/docs/storefronts/themes/architecture
import type { Framework } from '../framework.ts';

export const shopify: Framework = {
  id: 'shopify',
  name: 'Shopify',
  markers: { files: ['layout/theme.liquid'] },
  readConfig: () => ({
    mounts: [['/assets/', 'assets']],
    templateDirectories: ['layout', 'templates', 'sections', 'snippets', 'blocks'],
    ownedDirectories: [],
    generatedPrefixes: ['/cdn/', '/apps/', '/services/'],
    isServer: true,
  }),
  templateHelpers: [
    { base: 'static', pattern: String.raw`\{\{-? 'PATH' \| asset_(?:url|img_url(?:: '\w*')?) -?\}\}` },
    {
      base: 'static',
      opener: /^\{[{%]/,
      keyword: /asset_/,
      role: 'related',
      pattern: String.raw`(?<!(?:append|prepend|replace): )'PATH' \| (?:asset_(?:img_)?url|inline_asset_content)\b`,
    },
  ],
};
