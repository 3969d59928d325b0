// Puts panels together from what one stream has sent. A long fragment comes once, with a number,
// and other texts name it in a comment. Like the server, this forgets any that is no longer named.

const NAME = /<!--#(\d+)-->/g;

export function assembler() {
  const texts = {};
  let known = {};
  return ({ panels, fragments }) => {
    const atHand = { ...known, ...fragments };
    known = {};
    const keep = (number) => (known[number] = atHand[number]);
    const fill = (text) => text.replace(NAME, (_, number) => fill(keep(number)));
    const whole = Object.entries(Object.assign(texts, panels)).map(([id, text]) => [id, fill(text)]);
    return Object.fromEntries(whole.filter(([id]) => id in panels));
  };
}
