// Package inspector is a web page that shows a running world: where its agents are, why they choose what
// they do, their trees, history and keys, and what is wrong with the definitions. Where the game allows
// writes it also pauses the world, edits keys, and tunes curves and weights, which it can save.
//
// While no page is open the world does no work for it.
package inspector

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Inspector serves the page for one world. It and its methods are safe from any goroutine.
type Inspector struct {
	token  string
	writes bool
	// hosts are the names, beyond the loopback ones, by which it may be reached.
	hosts  []string
	routes *http.ServeMux
	probe  *probe
	tuner  *tune.Tuner
	ground groundCache
	facts  projectCache
	closed atomic.Bool

	mutex   sync.Mutex
	servers []*http.Server
}

// Option changes how [New] makes an inspector.
type Option struct{ apply func(*Inspector) }

// WithWrites lets the page pause and step the world, edit keys, tune values, and save them to the
// project's files. Without it the page only looks.
func WithWrites() Option { return Option{func(in *Inspector) { in.writes = true }} }

// WithHosts lets other machines reach the inspector, under these host names or IP addresses. Without it,
// it answers only this machine.
func WithHosts(hosts ...string) Option {
	return Option{func(in *Inspector) { in.hosts = append(in.hosts, hosts...) }}
}

// New makes an inspector for a world, which must have no other. Mount it on any path that ends in a slash,
// or call [Inspector.Listen].
func New(world *runtime.World, options ...Option) *Inspector {
	in := &Inspector{token: rand.Text(), probe: newProbe((*bridge.World)(world).Core())}
	in.tuner = in.newTuner()
	for _, option := range options {
		if option.apply != nil {
			option.apply(in)
		}
	}
	in.routes = in.newRoutes()
	return in
}

// Token gives the random word that every request must have in its path. An inspector that is mounted on
// /debug/uai/ has its page at /debug/uai/TOKEN/.
func (in *Inspector) Token() string { return in.token }

// Listen serves the page in the background until [Inspector.Close], and gives its address, token included.
// addr is "host:port". With no host it is the loopback address, and with no port any free one; so ""
// will do. Any other host lets other machines in.
func (in *Inspector) Listen(addr string) (url string, err error) {
	host, port := splitAddress(addr)
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if in.closed.Load() {
		return "", errors.New("inspector: it is closed")
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), cmp.Or(port, "0")))
	if err != nil {
		return "", fmt.Errorf("inspector: %w", err)
	}
	bound := listener.Addr().(*net.TCPAddr)
	door := entrance{hosts: in.hosts}
	if !bound.IP.IsLoopback() {
		door = entrance{hosts: append([]string{host}, in.hosts...), anyAddress: true}
	}
	server := &http.Server{
		Handler:           http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { in.serve(w, r, door) }),
		ReadHeaderTimeout: 10 * time.Second,
	}
	in.servers = append(in.servers, server)
	go func() { _ = server.Serve(listener) }() // It ends only with Close.
	shown := bound.IP.String()
	if bound.IP.IsUnspecified() {
		shown = "127.0.0.1"
	}
	return fmt.Sprintf("http://%s/%s/", net.JoinHostPort(shown, fmt.Sprint(bound.Port)), in.token), nil
}

// ServeHTTP implements [http.Handler].
func (in *Inspector) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	in.serve(w, r, entrance{hosts: in.hosts})
}

// Close stops listening and answering. A world that the page had paused goes on.
func (in *Inspector) Close() error {
	in.mutex.Lock()
	servers := in.servers
	in.servers = nil
	wasClosed := in.closed.Swap(true)
	in.mutex.Unlock()
	if !wasClosed {
		in.probe.post(true, func(s *session) { s.dismiss(func(*viewer) bool { return true }) })
	}
	var errs []error
	for _, server := range servers {
		errs = append(errs, server.Close())
	}
	return errors.Join(errs...)
}
