import { expect, it } from "vitest"
import { decide, marksOf, MODES } from "../../src/domain/consent.ts"

const verdict = (circumstances) => {
  const decision = decide({ marks: "destructive", isOnConfirmEndpoint: false, ...circumstances })
  return decision.allowedBy ?? [decision.why, ...decision.offers].join(" ")
}

it.each([
  [undefined, "none"],
  [{ title: "Only a title" }, "none"],
  [{ readOnlyHint: true }, "read-only"],
  [{ readOnlyHint: true, destructiveHint: true }, "read-only"],
  [{ destructiveHint: false }, "additive"],
  [{ readOnlyHint: false }, "destructive"],
  [{ idempotentHint: true }, "destructive"],
  [{ openWorldHint: false }, "destructive"],
  [{ destructiveHint: true }, "destructive"],
])("reads the annotations %j as %s", (annotations, marks) => {
  expect(marksOf({ annotations })).toBe(marks)
})

it.each([
  ["read-only", "read-only", "nothing"],
  ["read-only", "none", "readOnlyMode conversation"],
  ["read-only", "additive", "readOnlyMode conversation"],
  ["read-only", "destructive", "readOnlyMode conversation"],
  ["workspace-write", "read-only", "nothing"],
  ["workspace-write", "none", "mode"],
  ["workspace-write", "additive", "mode"],
  ["workspace-write", "destructive", "destructive conversation always"],
  ["danger-full-access", "read-only", "nothing"],
  ["danger-full-access", "none", "mode"],
  ["danger-full-access", "additive", "mode"],
  ["danger-full-access", "destructive", "mode"],
  [undefined, "read-only", "nothing"],
  [undefined, "none", "unknownMode conversation"],
  [undefined, "additive", "unknownMode conversation"],
  [undefined, "destructive", "unknownMode conversation"],
])("in the mode %s, a tool with the marks %s: %s", (mode, marks, expected) => {
  expect(verdict({ mode, marks })).toBe(expected)
})

it("lets tools.approve lift a prompt in Workspace write alone", () => {
  expect(verdict({ mode: "workspace-write", rule: "approve" })).toBe("rule")
  expect(verdict({ mode: "read-only", rule: "approve" })).toBe("readOnlyMode conversation")
  expect(verdict({ mode: undefined, rule: "approve" })).toBe("unknownMode conversation")
})

it("lets a conversation's grant into read-only mode only if it was given there", () => {
  const withGrant = (mode, coversReadOnlyMode) => verdict({ mode, grant: { coversReadOnlyMode } })
  expect([
    withGrant("workspace-write", false),
    withGrant("workspace-write", true),
    withGrant("read-only", true),
  ]).toEqual(["grant", "grant", "grant"])
  expect(withGrant("read-only", false)).toBe("readOnlyMode conversation")
})

it.each([...MODES, undefined])("in the mode %s, tools.ask and a confirm endpoint ask whatever was granted", (mode) => {
  const granted = { mode, grant: { coversReadOnlyMode: true } }
  for (const marks of ["none", "additive", "destructive"]) {
    expect(verdict({ ...granted, marks, rule: "ask" })).toBe("askRule")
    expect(verdict({ ...granted, marks, rule: "approve", isOnConfirmEndpoint: true })).toBe("confirmEndpoint")
  }
  expect(verdict({ ...granted, marks: "read-only", rule: "ask" })).toBe("askRule")
  expect(verdict({ ...granted, marks: "read-only", isOnConfirmEndpoint: true })).toBe("nothing")
})
