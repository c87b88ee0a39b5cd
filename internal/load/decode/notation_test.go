package decode_test

import (
	"testing"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
)

func TestTextThatIsWrittenReadsTheSame(t *testing.T) {
	pieces := []string{
		"", "a", " ", ":", "#", "-", "?", ",", "[", "}", "'", `"`, `\`, "\n", "\t", "null", "~", "true", "1", "%", "&",
		"*", "!", "|", "<<", "\u2028", "\u00a0", "😀", "“",
	}
	yaml, json := decode.Notation{Quote: '\''}, decode.Notation{JSON: true}
	for _, first := range pieces {
		for _, second := range pieces {
			text := first + second
			n := &decode.Node{Kind: decode.Scalar, Text: text, Quoted: true}
			for name, written := range map[string]string{
				"block.yaml": yaml.Key(text, false) + "\n- " + yaml.Inline(n, false),
				"flow.yaml":  "{" + yaml.Key(text, true) + " [" + yaml.Inline(n, true) + "]}",
				"flow.json":  "{" + json.Key(text, true) + " [" + json.Inline(n, true) + "]}",
			} {
				_, documents, ok := decode.File(name, []byte(written), &diag.List{})
				if !ok || len(documents) != 1 {
					t.Errorf("%q does not parse", written)
				} else if list := documents[0].Get(text); !list.Is(decode.List) || len(list.Items) != 1 ||
					!list.Items[0].Is(decode.Scalar) || list.Items[0].Text != text {
					t.Errorf("%q does not read as %q", written, text)
				}
			}
		}
	}
}
