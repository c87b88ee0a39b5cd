// Sends keys to the page's shortcuts, unless they are being typed as text.

/** @typedef {Record<string, ((event: KeyboardEvent) => unknown) | undefined>} Shortcuts By key, in lower case. */

/** @param {EventTarget | null} focus */
const isTyping = (focus) => focus instanceof Element && focus.matches('input:not([type=range], [type=checkbox]), textarea, [contenteditable]');

/**
 * Whether a list needs the key, to find an option that starts with it.
 * @param {KeyboardEvent} event
 */
function findsOption({ target, key }) {
  return target instanceof HTMLSelectElement && [...target.options].some(({ text }) => text.toLowerCase().startsWith(key.toLowerCase()));
}

/**
 * @param {Shortcuts} plain
 * @param {Shortcuts} withControl those with Ctrl or Command, which also work while typing
 */
export function listenToKeys(plain, withControl) {
  addEventListener('keydown', (event) => {
    // Caps Lock must not matter.
    const key = event.key?.toLowerCase();
    const isText = isTyping(event.target) || findsOption(event) || event.altKey;
    const action = event.ctrlKey || event.metaKey ? withControl[key] : !isText && plain[key];
    if (!action || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    action(event);
  });
}
