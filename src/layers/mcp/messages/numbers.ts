/** A quick test for a number with more digits than a double is sure to hold, or with a large exponent. */
const MAY_BE_INEXACT = /[:,[]\s*-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{3})/

/** Strings are followed quote by quote: a pattern for a whole string overflows the stack on a large one. */
const TOKENS = /\\.|"|NaN|-?Infinity|-?\d[\d.]*(?:[eE][+-]?\d+)?/g

const significantDigits = (number: string): string => number.replace(/[eE].*|\D/g, "").replace(/^0+|0+$/g, "")

function isExact(literal: string): boolean {
  const value = Number(literal)
  return Number.isFinite(value) && significantDigits(String(value)) === significantDigits(literal)
}

export const mayHoldInexactNumber = (json: string): boolean => MAY_BE_INEXACT.test(json)

/**
 * Puts quotes around each number that would not be written back with the same digits, such as a 64-bit id, and around
 * Python's `NaN` and `Infinity`, which are not JSON.
 */
export function quoteInexactNumbers(json: string): string {
  let inString = false
  return json.replace(TOKENS, (token) => {
    if (token === '"') inString = !inString
    return inString || token === '"' || isExact(token) ? token : `"${token}"`
  })
}
