// Rules for the functions that a provider deploys from a directory.
import { Directory, File } from '../fs/tree.ts';
import { createRoutePattern } from './patterns/route-pattern.ts';
import { createServerRule, type RedirectRule } from './redirect-rule.ts';
import type { RouteSegment } from './route.ts';

export const SCRIPT_EXTENSION = /\.[cm]?[jt]sx?$/;

/** Every file below `directory`, except in packages. */
export function listFunctionFiles(directory: Directory | File | undefined): File[] {
  if (!(directory instanceof Directory) || directory.name === 'node_modules') return [];
  return directory.listChildren().flatMap((entry) => (entry instanceof File ? [entry] : listFunctionFiles(entry)));
}

function parseSegment(name: string): RouteSegment {
  if (name.startsWith('[[')) return { kind: 'optional-rest' };
  if (name.startsWith('[...')) return { kind: 'rest' };
  return name.includes('[') ? { kind: 'dynamic' } : name;
}

/** The rule for a function whose URL is `names`, in which `[id]` is one segment and `[[path]]` is any number. */
export const createFunctionRule = (names: string[], file: File): RedirectRule =>
  createServerRule(createRoutePattern((names.at(-1) === 'index' ? names.slice(0, -1) : names).map(parseSegment)), file);
