package report

// A trace is shown as its first state, then only the places that each step changes, then its last state.
// At 100 nodes a state fills a screen, and a step changes a line of it.

import (
	"fmt"
	"strings"

	"kinduct/internal/check/trace"
	"kinduct/internal/tla/value"
)

const (
	lineWidth   = 110
	valueIndent = 7
)

// Trace writes a trace.
func (p *Printer) Trace(t *trace.Trace) {
	p.Linef("")
	for i, state := range t.States {
		heading := p.Paint(Bold, fmt.Sprintf("%3d  %s", i+1, state.Action))
		if place := state.Place(); place != "" {
			heading += p.Paint(Dim, "  "+place)
		}
		if t.Loop != nil && t.Loop.To == i && t.Loop.Action != "" {
			heading += p.Paint(Yellow, "  <- the loop starts here")
		}
		p.Linef("%s", heading)
		if i == 0 {
			p.state(state)
		} else {
			p.changes(t.States[i-1], state)
		}
	}
	if t.Loop != nil {
		p.Linef("     %s", p.Paint(Yellow, Closing(t.Loop)))
	}
	if last := len(t.States); last > 1 {
		p.Linef("\n     State %d in full:", last)
		p.state(t.States[last-1])
	}
}

func (p *Printer) state(s trace.State) {
	for _, v := range s.Variables {
		p.Indented(valueIndent, layOut(v.Name+" = ", v.Value, lineWidth-valueIndent))
	}
}

func (p *Printer) changes(before, after trace.State) {
	var changes []string
	for _, v := range after.Variables {
		if old, ok := before.Lookup(v.Name); ok {
			changes = append(changes, p.differences(v.Name, old, v.Value)...)
		} else {
			changes = append(changes, v.Name+" = "+v.Value.String())
		}
	}
	if len(changes) == 0 {
		p.Indented(valueIndent, p.Paint(Dim, "(no change)"))
	}
	for _, change := range changes {
		p.Linef("%*s%s %s", valueIndent-2, "", p.Paint(Yellow, "*"), change)
	}
}

// differences describes each smallest place at which two values differ.
func (p *Printer) differences(path string, old, now trace.Value) []string {
	if old.Equal(now) {
		return nil
	}
	whole := []string{path + " = " + now.String() + p.Paint(Dim, "  (was "+Abridge(old.String(), 40)+")")}
	gained, lost := Missing(old, now), Missing(now, old)
	switch {
	case old.Shape() != now.Shape() || now.Shape() == trace.Scalar:
		return whole
	case now.Shape() == trace.Set && len(old.String())+len(now.String()) > lineWidth/3:
		var parts []string
		for _, member := range gained {
			parts = append(parts, path+" gains "+member.Value.String())
		}
		for _, member := range lost {
			parts = append(parts, path+" loses "+member.Value.String())
		}
		return parts
	case len(gained)+len(lost) > 0:
		return whole
	}
	var parts []string
	for _, part := range now.Parts() {
		was, _ := old.At(part.Key)
		parts = append(parts, p.differences(path+Selector(now, part), was, part.Value)...)
	}
	return parts
}

// Missing returns the parts of other whose keys v does not have.
func Missing(v, other trace.Value) []trace.Part {
	var missing []trace.Part
	for _, part := range other.Parts() {
		if _, ok := v.At(part.Key); !ok {
			missing = append(missing, part)
		}
	}
	return missing
}

// Selector writes the way from a function to one of its parts, as in ".isr" or "[r1]".
func Selector(v trace.Value, part trace.Part) string {
	if name := strings.Trim(part.Key.String(), `"`); v.Shape() == trace.Record && value.IsName(name) {
		return "." + name
	}
	return "[" + part.Key.String() + "]"
}

// layOut writes prefix and then v in TLA+, over several lines if one is not wide enough.
func layOut(prefix string, v trace.Value, width int) string {
	flat, parts := prefix+v.String(), v.Parts()
	if len(flat) <= width || len(parts) == 0 {
		return flat
	}
	opening, separator, closing := "(", " @@", ")"
	label := func(part trace.Part) string { return part.Key.String() + " :> " }
	switch flat[len(prefix)] {
	case '{':
		opening, separator, closing, label = "{", ",", "}", func(trace.Part) string { return "" }
	case '<':
		opening, separator, closing, label = "<<", ",", ">>", func(trace.Part) string { return "" }
	case '[':
		opening, separator, closing = "[", ",", "]"
		label = func(part trace.Part) string { return strings.Trim(part.Key.String(), `"`) + " |-> " }
	}
	// Short parts share a line, so that a function on 100 nodes does not take 100 lines.
	lines := []string{prefix + opening}
	room := 0
	for i, part := range parts {
		text := layOut(label(part), part.Value, width-2) + closing
		if i < len(parts)-1 {
			text = strings.TrimSuffix(text, closing) + separator
		}
		if len(text) < room && opening != "[" {
			lines[len(lines)-1] += " " + text
			room -= len(text) + 1
			continue
		}
		lines = append(lines, "  "+strings.ReplaceAll(text, "\n", "\n  "))
		room = width - 2 - len(text)
	}
	return strings.Join(lines, "\n")
}
