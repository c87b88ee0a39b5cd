package inspector

import (
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

func (g *game) status(method, address string, headers map[string]string) int {
	g.Helper()
	request, err := http.NewRequest(method, address, strings.NewReader("{}"))
	g.must(err)
	request.Header.Set("Content-Type", "application/json")
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	request.Host = headers["Host"]
	response, err := g.server.Client().Do(request)
	g.must(err)
	g.must(response.Body.Close())
	return response.StatusCode
}

func TestEveryRequestNeedsTheToken(t *testing.T) {
	g := start(t, cats, nil, WithWrites())
	token := g.in.Token()
	if other := New(g.world).Token(); len(token) < 26 || other == token {
		t.Errorf("the tokens are %q and %q", token, other)
	}
	for _, route := range []string{
		"GET ", "GET main.js", "GET styles/theme.css", "POST api/frame", "POST api/leave", "POST api/pace",
		"POST api/key", "POST api/tune", "POST api/save", "POST api/play-on", "POST api/test",
	} {
		method, path, _ := strings.Cut(route, " ")
		for _, wrong := range []string{"", token[1:] + "/", token + "X/", strings.ToLower(token) + "/"} {
			if got := g.status(method, g.server.URL+"/debug/uai/"+wrong+path, nil); got != http.StatusForbidden {
				t.Errorf("%s with the token %q gave %d", route, wrong, got)
			}
		}
		if got := g.status(method, g.url+path, nil); got != http.StatusOK && got != http.StatusUnprocessableEntity {
			t.Errorf("%s with the token gave %d", route, got)
		}
	}
}

func TestHostAndOriginMustBeItsOwn(t *testing.T) {
	g := start(t, cats, nil, WithHosts("devkit.test"))
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"", g.server.URL, http.StatusOK},
		{"LOCALHOST:80", "http://localhost:80", http.StatusOK},
		{"[::1]:8080", "", http.StatusOK},
		{"devkit.test:8080", "https://devkit.test:8080", http.StatusOK},
		{"other.test", "", http.StatusForbidden},
		{"other.test", "http://other.test", http.StatusForbidden},
		{"localhost.other.test", "", http.StatusForbidden},
		{"192.0.2.1", "", http.StatusForbidden},
		{"", "http://other.test", http.StatusForbidden},
		{"localhost:80", "http://localhost:81", http.StatusForbidden},
		{"", "null", http.StatusForbidden},
	} {
		headers := map[string]string{"Host": c.host, "Origin": c.origin}
		if page, api := g.status("GET", g.url, headers), g.status("POST", g.url+"api/frame",
			headers); page != c.want || api != c.want {
			t.Errorf("Host %q with Origin %q gave %d and %d, want %d", c.host, c.origin, page, api, c.want)
		}
	}
	if got := g.status("POST", g.url+"api/frame",
		map[string]string{"Content-Type": "text/plain"}); got != http.StatusUnsupportedMediaType {
		t.Errorf("what a form can send gave %d", got)
	}
}

func TestOtherMachinesMustBeLetIn(t *testing.T) {
	g := start(t, cats, nil)
	for in, want := range map[*Inspector]int{
		g.in: http.StatusForbidden, New(g.world, WithHosts("devkit.test")): http.StatusOK,
	} {
		request := httptest.NewRequest(http.MethodGet, "http://localhost/"+in.Token()+"/", nil)
		answer := httptest.NewRecorder()
		request.RemoteAddr = "192.0.2.1:1234"
		in.ServeHTTP(answer, request)
		if answer.Code != want {
			t.Errorf("with the hosts %q, another machine got %d", in.hosts, answer.Code)
		}
	}
	if door := (entrance{anyAddress: true}); !door.knows("192.0.2.1:80") || door.knows("other.test:80") {
		t.Error("listening beyond loopback must allow any address, and no unknown name")
	}
}

func TestListenDefaultsToLoopback(t *testing.T) {
	g := start(t, cats, nil)
	for _, addr := range []string{"", "0", ":0", "127.0.0.1"} {
		address, err := g.in.Listen(addr)
		g.must(err)
		if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/` + g.in.Token() + `/$`).MatchString(address) {
			t.Errorf("%q gave %s", addr, address)
		}
		// Only a listener beyond loopback would take this Host.
		if own, other := g.status("GET", address, nil), g.status("GET", address,
			map[string]string{"Host": "192.0.2.1"}); own != http.StatusOK || other != http.StatusForbidden {
			t.Errorf("%q answered %d and %d", addr, own, other)
		}
	}
	taken, _ := url.Parse(g.server.URL)
	_, err := g.in.Listen(taken.Host)
	g.refuses(err, "inspector: listen")
	g.must(g.in.Close())
	_, err = g.in.Listen("")
	g.refuses(err, "closed")
	if g.status("GET", g.url, nil) != http.StatusServiceUnavailable {
		t.Error("it answers when closed")
	}
}

func TestWritesNeedTheGamesConsent(t *testing.T) {
	g := start(t, cats, []string{"tom"})
	f := g.frameWhen(frameRequest{Agent: 1, Breaks: []breakpoint{{"decision", "beg", 0}}}, "a frame comes",
		func(*frameReply) bool { return true })
	for action, request := range map[string]object{
		"pace": {"paused": true}, "key": {"agent": 1, "key": "hunger", "text": "99"},
		"tune": {"base": f.Tuning.Base, "values": object{"0": 9}}, "save": {"revision": f.Tuning.Revision},
		"play-on": {"at": f.Present.Serial}, "test": {"agent": 1, "at": f.Present.Serial},
	} {
		g.refuses(g.post(action, request, nil), "403")
	}
	g.do(func() { g.must(writeKey(g.in.probe.world, g.in.probe.session.find(1), "world.dinner", "true")) })
	if ticks := g.ticksPer(5); f.Writes || ticks != 5 {
		t.Errorf("writes is %v, and with a breakpoint 5 calls played %d ticks", f.Writes, ticks)
	}
}

func TestThePageIsServedUnderAnyPrefix(t *testing.T) {
	g := start(t, cats, nil)
	server := httptest.NewServer(http.StripPrefix("/tools", g.in))
	defer server.Close()
	response, err := server.Client().Get(server.URL + "/tools/ai/" + g.in.Token())
	g.must(err)
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	if !strings.HasSuffix(response.Request.URL.Path, "/tools/ai/"+g.in.Token()+"/") ||
		!strings.Contains(string(body), "<title>uai inspector") {
		t.Errorf("%s gave %s", response.Request.URL, body)
	}
	if got := response.Header.Get("Content-Security-Policy"); !strings.Contains(got, "default-src 'none'") ||
		strings.Contains(got, "unsafe") {
		t.Errorf("the policy is %q", got)
	}
	for _, path := range []string{"routes.go", "panels/", "%2e%2e/routes.go"} {
		if got := g.status("GET", g.url+path, nil); got == http.StatusOK {
			t.Errorf("%s is served", path)
		}
	}
}

func TestThePageFetchesNothingFromElsewhere(t *testing.T) {
	elsewhere := regexp.MustCompile(`https?://[^\s"']+`)
	err := fs.WalkDir(page, ".", func(path string, _ fs.DirEntry, err error) error {
		data, _ := page.ReadFile(path)
		for _, address := range elsewhere.FindAllString(string(data), -1) {
			if address != "http://www.w3.org/2000/svg" {
				t.Errorf("%s mentions %s", path, address)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
