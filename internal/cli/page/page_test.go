package page

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"testing/fstest"

	"kinduct/internal/check"
	"kinduct/internal/search/engine"
)

const spec = `---- MODULE M ----
EXTENDS Naturals
VARIABLES said, marks
Init == said = {} /\ marks = [i \in 1..30 |-> 0]
Say(word) == said' = said \cup {word} /\ marks' = [marks EXCEPT ![7] = @ + 1]
Next == Say("</script><img src=x>")
Inv == marks[7] < 2
====`

// probe acts as a reader would, and leaves what is then on the screen in the title.
const probe = `<script>
const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility()).map((e) => e.textContent);
const seen = [shown(".state h3"), shown("details .leaf").length];
document.querySelector("[data-by='1']").click();
seen.push(shown(".state h3"), shown(".leaf.changed"), shown(".leaf.added").length, document.images.length);
document.querySelector(".trace").dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft"}));
document.title = [...seen, shown(".state h3")].join(" | ");
</script>`

// titleAfter checks a spec, runs a probe on its page in a browser, and gives the title that it leaves.
func titleAfter(t *testing.T, spec string, options engine.Options, probe string) string {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	model, err := check.Load(t.Context(), "M.tla", check.Config{Invariants: []string{"Inv"}, FS: fstest.MapFS{"M.tla": {Data: []byte(spec)}}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := model.Check(t.Context(), check.Options{Options: options})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "report.html")
	if err := Check(result).Write(path); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	if err := os.WriteFile(path, append(text, probe...), 0o666); err != nil {
		t.Fatal(err)
	}
	// The browser's helpers may still write to its profile as it ends, which t.TempDir would take for a failure.
	profile, err := os.MkdirTemp("", "kinduct-chromium-")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(profile)
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + profile, "--dump-dom", "file://" + path}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root without
	}
	dom, err := exec.CommandContext(t.Context(), browser, args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(regexp.MustCompile(`<title>.*</title>`).Find(dom))
}

func TestSteppingThroughATraceInABrowser(t *testing.T) {
	const want = `<title>1. Init | 0 | 2. Say("&lt;/script&gt;&lt;img src=x&gt;") | [7] = 1 0 | 1 | 0 | 1. Init</title>`
	if got := titleAfter(t, spec, engine.Options{Engine: engine.Explicit}, probe); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestACellOfTheGridOpensItsCounterexampleInABrowser(t *testing.T) {
	const spec = `---- MODULE M ----
VARIABLES armed, said
Init == armed = FALSE /\ said = "<b>"
Idle == UNCHANGED <<armed, said>>
Flip == armed' = ~armed /\ said' = IF armed THEN "<b>" ELSE "<i>"
Fire == ~armed /\ said = "<i>" /\ armed' = TRUE /\ said' = "<b>"
Next == Idle \/ Flip \/ Fire
Inv == armed => said # "<b>"
====`
	const probe = `<script>
const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility()).map((e) => e.textContent);
const seen = [shown("td.holds").length, shown("td.fails").length, shown(".trace h2").length];
document.querySelector("td.fails a").click();
document.title = [...seen, shown(".trace h2"), shown(".leaf")].join(" | ");
</script>`
	const want = `<title>7 | 1 | 0 | Fire breaks Inv | armed = FALSE,said = "&lt;i&gt;"</title>`
	if got := titleAfter(t, spec, engine.Options{Engine: engine.Induction, NoInfer: true, Depth: 1}, probe); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
