// The address holds the scene, the filters and the search, so that a view can be reloaded, gone back to, or sent on.

export interface View {
  readonly scene: string | undefined;
  readonly tags: ReadonlySet<string>;
  readonly search: string;
}

export function viewInAddress(): View {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return {
    scene: parameters.get('scene') ?? undefined,
    tags: new Set(parameters.getAll('show')),
    search: parameters.get('search') ?? '',
  };
}

export function addressOf({ scene, tags, search }: View): string {
  const parameters = new URLSearchParams([...tags].map((tag) => ['show', tag]));
  if (search) parameters.set('search', search);
  if (scene !== undefined) parameters.set('scene', scene);
  return `#${parameters.toString()}`;
}

/** A step is something that Back undoes. */
export function keepInAddress(view: View, isStep: boolean): void {
  history[isStep ? 'pushState' : 'replaceState'](null, '', addressOf(view));
}
