/** Worded in fluxcd/pkg, ssa/errors/errors.go and ssa/manager_apply.go. */
export const FLUX_ERRORS = [
  {
    source: 'Flux',
    tool: 'Flux',
    render: 'flux build kustomization NAME --path FOLDER',
    sign: /(?:dry-run|apply|patch) failed(?<=\b[A-Z]\w{1,63}\/\S{1,320} \S+ failed)/,
    wrappers: [
      /\b(?<kind>[A-Z]\w{1,63})\/(?:(?<namespace>[^\s/]{1,63})\/)?(?<name>[^\s/]{1,253}) (?:dry-run|apply|patch) failed(?: \(\w+\))?[:,]/g,
    ],
  },
] as const;
