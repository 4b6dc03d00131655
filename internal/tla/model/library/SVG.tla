---- MODULE SVG ----
(* An element is a record. Where a shape and its caller give the same attribute, the shape's counts. *)
EXTENDS KinductLayout
LOCAL INSTANCE Integers
LOCAL INSTANCE SequencesExt
LOCAL INSTANCE IOUtils

SVGElem(tag, attributes, inside, text) == [name |-> tag, attrs |-> attributes, children |-> inside, innerText |-> text]
LOCAL Written(numbers) == [key \in DOMAIN numbers |-> ToString(numbers[key])]
LOCAL Shape(tag, numbers, more) == SVGElem(tag, Written(numbers) @@ more, <<>>, "")

Line(left, top, right, bottom, more) == Shape("line", [x1 |-> left, y1 |-> top, x2 |-> right, y2 |-> bottom], more)
Circle(left, top, radius, more) == Shape("circle", [cx |-> left, cy |-> top, r |-> radius], more)
Rect(left, top, wide, high, more) == Shape("rect", [x |-> left, y |-> top, width |-> wide, height |-> high], more)
Text(left, top, text, more) == [Shape("text", [x |-> left, y |-> top], more) EXCEPT !.innerText = text]
Image(left, top, wide, high, link, more) == [Rect(left, top, wide, high, "xlink:href" :> link @@ more) EXCEPT !.name = "image"]
Group(inside, more) == SVGElem("g", more, inside, "")
Svg(inside, more) == SVGElem("svg", more, inside, "")
SVGDoc(inside, left, top, wide, high, more) ==
  LET box == FoldLeft(LAMBDA text, n : text \o " " \o ToString(n), ToString(left), <<top, wide, high>>)
      spaces == "xmlns:xlink" :> "http://www.w3.org/1999/xlink" @@ [xmlns |-> "http://www.w3.org/2000/svg"]
  IN Svg(<<inside>>, spaces @@ [viewBox |-> box] @@ more)

RECURSIVE SVGElemToString(_)
SVGElemToString(element) ==
  LET Attribute(key, text) == text \o " " \o ReplaceAllSubSeqs("-", "_", key) \o "='" \o element.attrs[key] \o "'"
      opening == FoldSet(Attribute, "<" \o element.name, DOMAIN element.attrs) \o ">"
      escaped == ReplaceAllSubSeqs("&gt;&gt;", ">>", ReplaceAllSubSeqs("&lt;&lt;", "<<", element.innerText))
  IN FoldFunction(LAMBDA child, text : text \o SVGElemToString(child), opening \o escaped, element.children)
       \o "</" \o element.name \o ">"

SVGSerialize(element, prefix, frame) ==
  Serialize(SVGElemToString(element), prefix \o zeroPadN(frame, 3) \o ".svg",
            [format |-> "TXT", charset |-> "UTF-8", openOptions |-> <<"CREATE", "TRUNCATE_EXISTING">>])

\* Each coordinate is rounded toward zero.
PointOnLine(from, to, parts) ==
  LET Quotient(top) == IF top < 0 THEN -((-top) \div parts) ELSE top \div parts
  IN [axis \in {"x", "y"} |-> Quotient(from[axis] * (parts - 1) + to[axis])]
====
