// Package page writes a result as one HTML page that needs no other file and no network.
//
// All of it is rendered here, through html/template, so a spec's strings stay text and the page can be read
// with scripts off. The script only steps through traces.
package page

import (
	"bytes"
	"embed"
	"html/template"

	"kinduct/internal/base/wholefile"
	"kinduct/internal/cli/plot"
)

//go:embed page.html page.css page.js
var assets embed.FS

// Page makes the content of a report when it is called, so that one that is not asked for costs nothing.
type Page func() content

type content struct {
	Title, Scope    string
	Verdict         string // names the style of the conclusion
	Conclusion      string
	Warnings, Notes []string
	Plots           []template.HTML
	Tables          []table
	Grid            *obligations
	Lemmas          []string
	Partial         *partial
	Proofs          []proof
	Traces          []stepper
}

type table struct {
	Headings []string
	Rows     [][]cell
	Notes    []string
	Alarms   []string
}

type cell struct {
	Text  string
	Class string
}

// Write writes the page to a file, unless the path is empty.
func (p Page) Write(path string) error {
	if path == "" {
		return nil
	}
	templates, err := template.New("page.html").Funcs(template.FuncMap{"inc": func(i int) int { return i + 1 }}).ParseFS(assets, "*")
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := templates.Execute(&text, p()); err != nil {
		return err
	}
	return wholefile.Write(path, text.Bytes())
}

func (c *content) addPlots(plots ...*plot.Plot) {
	for _, p := range plots {
		if !p.Empty() {
			c.Plots = append(c.Plots, template.HTML(p.SVG()))
		}
	}
}
