// The components whose attributes are known to hold a URL.
import { ROLES, type Role } from '../roles.ts';
import type { ImportBindings } from './specifiers.ts';

type AttributeRoles = Partial<Record<string, Role>>;

const LINK: AttributeRoles = { href: ROLES.routerLink, to: ROLES.routerLink };
const IMAGE: AttributeRoles = { src: ROLES.componentImage };

/** By module specifier and imported name. */
const IMPORTED_COMPONENTS = new Map<string, AttributeRoles>([
  ['next/link default', LINK],
  ['next/image default', IMAGE],
  ['next/legacy/image default', IMAGE],
  ['next/script default', { src: ROLES.script }],
  ['astro:assets Image', IMAGE],
  ['astro:assets Picture', IMAGE],
  ['@docusaurus/Link default', LINK],
  ['@astrojs/starlight/components LinkCard', { href: ROLES.anchor }],
  ['@astrojs/starlight/components LinkButton', { href: ROLES.anchor }],
  ['vue-router RouterLink', LINK],
  ['#components NuxtLink', LINK],
  ...['react-router', 'react-router-dom', '@remix-run/react', '@tanstack/react-router', 'gatsby'].flatMap((specifier) =>
    ['Link', 'NavLink'].map((name) => [`${specifier} ${name}`, LINK] as const),
  ),
]);

/** Components that need no import, by name in lower case and without hyphens. */
const GLOBAL_COMPONENTS = new Map<string, AttributeRoles>([
  ['routerlink', LINK],
  ['nuxtlink', LINK],
  ['nuxtimg', IMAGE],
  ['nuxtpicture', IMAGE],
  ['enhanced:img', { src: ROLES.moduleUrl }],
]);

const URL_ATTRIBUTE = /^(?:href|src|to|poster)$/;

/** The role of `attribute` on the component `name`. `undefined` if its name does not suggest a URL. */
export function getComponentRole(name: string, attribute: string, bindings: ImportBindings): Role | undefined {
  if (!URL_ATTRIBUTE.test(attribute)) return undefined;
  const binding = bindings.get(name);
  const roles = binding
    ? IMPORTED_COMPONENTS.get(`${binding.specifier} ${binding.importedName}`)
    : GLOBAL_COMPONENTS.get(name.replaceAll('-', '').toLowerCase());
  return roles?.[attribute] ?? ROLES.componentAttribute;
}
