/** A quick test for a number with more digits than a double is sure to hold, or with a large exponent. */
const MAY_BE_INEXACT = /[:,[]\s*-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{3})/

/** Strings are followed quote by quote: a pattern for a whole string overflows the stack on a large one. */
const TOKENS = /\\.|"|NaN|-?Infinity|-?\d[\d.]*(?:[eE][+-]?\d+)?/g

const significantDigits = (number: string): string => number.replace(/[eE].*|\D/g, "").replace(/^0+|0+$/g, "")

/** Whether a double that is read from this literal is written back with the same digits. */
export function isExact(literal: string): boolean {
  const value = Number(literal)
  return Number.isFinite(value) && significantDigits(String(value)) === significantDigits(literal)
}

export const mayHoldInexactNumber = (json: string): boolean => MAY_BE_INEXACT.test(json)

function replaceInexactNumbers(json: string, replace: (literal: string) => string): string {
  let inString = false
  return json.replace(TOKENS, (token) => {
    if (token === '"') inString = !inString
    return inString || token === '"' || isExact(token) ? token : replace(token)
  })
}

/** Puts quotes around each inexact number, such as a 64-bit id, and around Python's `NaN` and `Infinity`. */
export const quoteInexactNumbers = (json: string): string => replaceInexactNumbers(json, (literal) => `"${literal}"`)

export function inexactNumbersIn(json: string): ReadonlyArray<string> {
  const found: Array<string> = []
  replaceInexactNumbers(json, (literal) => {
    found.push(literal)
    return literal
  })
  return found
}
