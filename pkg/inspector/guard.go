package inspector

import (
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// policy lets the page load its own files and talk to its own server, and keeps strings from becoming markup.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// entrance says who may come in. The zero entrance lets in only this machine.
type entrance struct {
	hosts []string
	// anyAddress allows every IP address as a Host. Only a name can be rebound by another site's DNS.
	anyAddress bool
}

// serve applies the guards, and routes what follows the token in the path.
func (in *Inspector) serve(w http.ResponseWriter, r *http.Request, door entrance) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	rest, hasToken := afterToken(r.URL.Path, in.token)
	switch {
	case len(door.hosts) == 0 && !isLocalPeer(r.RemoteAddr):
		http.Error(w, "The inspector answers only the machine that it runs on.", http.StatusForbidden)
	case !door.knows(r.Host):
		http.Error(w, "The inspector does not answer to this host name.", http.StatusForbidden)
	case !isSameOrigin(r):
		http.Error(w, "The inspector does not answer other sites.", http.StatusForbidden)
	case !hasToken:
		http.Error(w, "This address lacks the inspector's token. Open the one that the game printed, "+
			"which is another each time it starts.", http.StatusForbidden)
	case in.closed.Load():
		http.Error(w, "The inspector is closed.", http.StatusServiceUnavailable)
	case rest == "":
		// Relative, since a prefix may have been stripped.
		header.Set("Location", in.token+"/")
		w.WriteHeader(http.StatusTemporaryRedirect)
	default:
		inner := *r
		inner.URL = &url.URL{Path: rest}
		in.routes.ServeHTTP(w, &inner)
	}
}

// afterToken gives what follows the segment of a path that is the token.
func afterToken(path, token string) (rest string, found bool) {
	for rest = path; rest != ""; {
		segment, _, _ := strings.Cut(strings.TrimPrefix(rest, "/"), "/")
		rest = strings.TrimPrefix(rest, "/")[len(segment):]
		if subtle.ConstantTimeCompare([]byte(segment), []byte(token)) == 1 {
			return rest, true
		}
	}
	return "", false
}

// isLocalPeer takes a peer with no IP address, as on a Unix socket, to be on this machine.
func isLocalPeer(remote string) bool {
	peer, err := netip.ParseAddrPort(remote)
	return err != nil || peer.Addr().Unmap().IsLoopback()
}

func (door entrance) knows(hostAndPort string) bool {
	host, _ := splitAddress(hostAndPort)
	if ip, err := netip.ParseAddr(host); err == nil && (door.anyAddress || ip.Unmap().IsLoopback()) {
		return true
	}
	return strings.EqualFold(host, "localhost") ||
		host != "" && slices.ContainsFunc(door.hosts, func(known string) bool {
			known, _ = splitAddress(known)
			return strings.EqualFold(known, host)
		})
}

// isSameOrigin allows a request with no Origin, which is a plain visit or does not come from a browser.
func isSameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" {
		return true
	}
	from, err := url.Parse(origin)
	return err == nil && from.Host != "" && strings.EqualFold(from.Host, r.Host)
}

// splitAddress reads "host:port", or either part alone.
func splitAddress(addr string) (host, port string) {
	if host, port, err := net.SplitHostPort(addr); err == nil {
		return host, port
	}
	if strings.Trim(addr, "0123456789") == "" {
		return "", addr
	}
	return strings.Trim(addr, "[]"), ""
}
