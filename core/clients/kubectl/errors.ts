/** How kubectl words a failure: `applyOneObject` in pkg/cmd/apply/apply.go, and `checkErr` in pkg/cmd/util/helpers.go. */
export const KUBECTL_ERRORS = [
  {
    source: 'kubectl',
    tool: 'kubectl',
    sign: /Please review the fields above|Error from server|error when (?:applying patch|creating|patching)|error:(?= Apply failed)|^The(?= [A-Z]\w+ "[^"\n]+" is invalid)/m,
    wrappers: [
      /GroupVersionKind: "(?<apiVersion>[^\s,]+), Kind=(?<kind>\w+)" Name: "(?<name>[^"]+)", Namespace: "(?<namespace>[^"]*)"/g,
    ],
  },
] as const;
