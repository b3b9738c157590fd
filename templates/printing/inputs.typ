// What typeset.py sends. Users' text arrives as JSON strings, which typst never reads as markup.

#let inputs = json(bytes(sys.inputs.all))
