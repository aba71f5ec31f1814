/** One or more shortcodes that stand apart, unlike those in `cart.js:100:7` or `a::b::c`. */
export const SHORTCODES = /(?<![\w:])(?::[\w+-]{1,40}:)+(?![\w:])/g;
