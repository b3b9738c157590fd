// The entry point.

#import "library.typ": *
#import "fitting.typ": fitted
#import "frame.typ": closing, footer, footer-room, masthead
#import "inputs.typ": inputs
#import "sections.typ": sections
#import "summary.typ": summary
#import "/games/" + inputs.game + "/sheet.typ" as layouts

#let job = inputs.job

#set document(title: job.title, author: "Tablée", date: none)
#let margin = (x: 13mm, top: 13mm, bottom: 17mm + footer-room(job.game))
#set page(paper: job.paper, margin: margin, footer-descent: 8pt)
#set text(font: serif, size: 9pt, fill: ink, lang: "fr", top-edge: 0.66em)
#set par(leading: 4.8pt, spacing: 7pt)
#show heading: it => block(spacing: 0pt, sticky: true, it.body)
#show heading.where(level: 2): set text(size: 10.5pt, fill: accent)
#show heading.where(level: 2): smallcaps

#for (index, d) in job.parts.enumerate() {
  let body = {
    masthead(d, job.game, portrait: inputs.portraits.at(index), framed: d.layout == "sheet")
    if d.layout == "sheet" { layouts.sheet(d) }
    if "blocks" in d { sections(d.blocks) }
    if d.layout == "record" { layouts.record(d) }
    if d.layout == "summary" { summary(d) }
    closing(d, job.game)
  }
  let ending = {
    if index == 0 {
      for (name, body) in inputs.attachments {
        pdf.attach(
          name, bytes(body),
          relationship: "source", mime-type: "application/json", description: "Fiche Tablée",
        )
      }
    }
    rest-of-page(if d.notes.len() == 0 [Notes])
  }
  // Measuring lays the text out again, which long notes are not worth.
  let measured = d.notes.map(pair => pair.last().len()).sum(default: 0) < 20000
  fitted(body, ending, footer: footer(d, job.game), blank: d.blank, measured: measured)
}
