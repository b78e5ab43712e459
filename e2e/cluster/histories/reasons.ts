/** A way in which the core may answer otherwise than the server. A round counts the hits of each. */
export interface Reason {
  name: string;
  pattern: RegExp;
  /** The server says nothing else then, so the core's complaints cannot be judged. */
  stopsEarly?: boolean;
}

/** Stands for the refusal when a request made the server's handler, or kubectl, panic. */
export const DROPPED = 'The server dropped the connection.';

/**
 * Complaints that the core need not give. A step that has only these is discarded.
 * A commit that adds a row, or widens one, says so in its subject.
 */
export const OUT_OF_SCOPE: readonly Reason[] = [
  { name: 'the server or kubectl panics', pattern: /^The server dropped the connection/ },
  {
    name: "the cluster's own addresses, ports and IP families",
    pattern: /failed to allocate|provided (IP|port) |not configured (on this cluster|for dual-stack)/,
    stopsEarly: true,
  },
  { name: "what a cluster's admission fills in", pattern: /serviceAccountName is not set/ },
  { name: "a namespace's own labels", pattern: /admin access to devices requires/ },
  { name: "a Go error's text, beside the complaint about the same value", pattern: /: Internal error: .*dual stack/ },
  { name: 'inside ephemeral containers, which are refused as a whole', pattern: /^\S*\.ephemeralContainers\[/ },
  {
    name: "unknown fields, or an object's head, in a default of a CRD's schema",
    pattern:
      /^\S*openAPIV3Schema\S*\.default(\S*\.(apiVersion|kind): Required value|: .*: must not have unknown fields$)/,
  },
  {
    name: 'a time zone, a Windows user name or a JSONPath',
    pattern: /^\S*\.(timeZone|runAsUserName|expressionWarnings\S*fieldRef): Invalid value/,
  },
  { name: 'compiling a CEL expression', pattern: /compilation failed|must evaluate to/ },
];

/**
 * Refusals that the server words differently from one try to the next, or in Go's own terms. Where the two messages are
 * not the same, both must match one row.
 */
export const LOOSELY_WORDED: readonly Reason[] = [
  {
    name: "the first unreadable value in Go's map order, or a Go type's name",
    pattern:
      /must be a string|cannot (unmarshal|restore|convert)|unrecognized type|quantities must|quantity's suffix|parsing time|ParseInt|base64/,
  },
  {
    name: "the first fault of a strategic patch in Go's map order",
    pattern:
      /declared merge key|types are not identical|expected a (map|slice)|unknown patch type|setElementOrder|retainKeys|no elements in any/,
  },
  { name: 'a list key printed as a Go value', pattern: /failed to create typed patch object.*[[,]\w+=[^"\d]/s },
  {
    name: 'a patch to no object, whose name the step lacks',
    pattern: /^the object to patch is not found$|" not found$/,
  },
];
