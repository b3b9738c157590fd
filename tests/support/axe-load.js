// Loads axe. It makes thousands of colours a page to judge contrast, and these are made cheaper.
(source) => {
  // Its build keeps each private field of a colour in a WeakMap. This is a real private field.
  function privateField() {
    // A base class that returns an object has the derived class's fields added to that object.
    class Field extends function (owner) { return owner; } {
      #value;
      static has = (owner) => #value in owner;
      static get = (owner) => owner.#value;
      static set = (owner, value) => ((#value in owner ? owner : new Field(owner)).#value = value);
    }
    return { has: Field.has, get: Field.get, set: Field.set, add: Field.set };
  }
  let [WeakMap, WeakSet] = [privateField, privateField];
  eval(source);
  ({ WeakMap, WeakSet } = window); // The maps that it makes from now on are true ones.

  // It parses the same few colours again for each ancestor of each text.
  const { Color } = axe.commons.color;
  const parse = Color.prototype.parseString;
  const parsed = new Map();
  Color.prototype.parseString = function (text) {
    if (!parsed.has(text)) parsed.set(text, parse.call(new Color(), text));
    const { r, g, b, alpha } = parsed.get(text);
    return Object.assign(this, { r, g, b, alpha });
  };
}
