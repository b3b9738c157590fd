#import "/printing/library.typ": *

#let sheet(d) = for name in d.sections { section(name) }
