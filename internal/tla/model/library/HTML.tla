---- MODULE HTML ----
(* Text is put in as it is given, with no escaping. *)
LOCAL INSTANCE SequencesExt

LOCAL Joined(parts, glue) == FoldLeft(LAMBDA text, part : IF text = "" THEN part ELSE text \o glue \o part, "", parts)
LOCAL Lines(parts) == Joined(parts, "\n")
LOCAL Block(first, inside, last) == first \o "\n" \o Lines(inside) \o "\n" \o last
LOCAL With(key, text) == " " \o key \o "=\"" \o text \o "\""

HTMLFill(template, pairs) == FoldLeft(LAMBDA text, pair : ReplaceFirstSubSeq(pair[2], pair[1], text), template, pairs)
HTMLNewLine == "<br>"

\* Styles.

HTMLAttribute(key, text) == key \o ": " \o text \o ";"
HTMLClass(selector, attributes) == Block(selector \o " {", attributes, "}")
HTMLSize(wide, high) == HTMLAttribute("width", wide) \o " " \o HTMLAttribute("height", high)
HTMLFlexCenterAttributes == "display: flex;\nalign-items: center;\njustify-content: center;"
HTMLDefaultStyle ==
  Lines(<<HTMLClass(".default_grid", <<"display: grid;">>), HTMLClass(".default_box", <<"border: 1px solid black;">>),
          HTMLClass(".default_circle", <<"border-radius: 50%;">>)>>)
HTMLStyleSheet(classes) == Block("<style" \o With("type", "text/css") \o ">\n" \o HTMLDefaultStyle, classes, "</style>")

\* The page.

HTMLLink(address, kind) == "<link" \o With("href", address) \o With("rel", kind) \o "/>"
HTMLHeader(title, links, classes) ==
  Block("<head>\n<meta charset=\"UTF-8\">\n<title>" \o title \o "</title>", links, HTMLStyleSheet(classes) \o "\n</head>")
HTMLBody(text) == Block("<body>", <<text>>, "</body>")
HTMLDocument(head, body, scripts) == Block("<!DOCTYPE html>\n<html>\n" \o head \o "\n" \o body, scripts, "</html>")

LOCAL Div(id, more, inside) == Block("<div" \o With("id", id) \o more \o ">", inside, "</div>")
HTMLFrame(id, inside) == Div(id, "", inside)
HTMLGridContainer(id, classes, inside) == Div(id, With("class", "default_grid " \o Joined(classes, " ")), inside)
HTMLBox(id, classes, size, inside) == Div(id, With("class", "default_box " \o Joined(classes, " ")) \o With("style", size), inside)
HTMLCircle(id, classes, size, inside) == HTMLBox(id, Cons("default_circle", classes), size, inside)
HTMLText(id, text) == Block("<span" \o With("id", id) \o ">", <<text>>, "</span>")
HTMLSVG(id, box, size, text) == Block("<svg" \o With("id", id) \o With("viewBox", box) \o With("style", size) \o ">", <<text>>, "</svg>")

\* Scripts.

HTMLScript(lines) == Block("<script>", lines, "</script>")
HTMLScriptFile(address) == "<script" \o With("src", address) \o "></script>"
HTMLJSLineElems(from, to) == LET Get(id) == "document.getElementById(\"" \o id \o "\")" IN Get(from) \o ", " \o Get(to)
LOCAL Arrow(from, to, colour, size) == "new LeaderLine(" \o HTMLJSLineElems(from, to) \o ", {color: '" \o colour \o "', size: " \o size
HTMLJSLine(from, to, colour, size) == Arrow(from, to, colour, size) \o "})"
HTMLJSLineDash(from, to, colour, size) == Arrow(from, to, colour, size) \o ", dash: true})"
HTMLJSKeyListener(handlers) == Block("window.onkeyup = function(event) {\nlet key = event.key.toUpperCase();", handlers, "}")
HTMLJSNavigationKey(key, page) == Block("if(key == '" \o key \o "'){", <<"window.location.replace(\"" \o page \o "\");">>, "}")
====
