package lang

import (
	"slices"
	"strings"
	"testing"
)

func TestStem(t *testing.T) {
	for word, want := range map[string]string{
		"running": "run", "queries": "queri", "query": "queri", "was": "was", "cafés": "cafés", "utf8s": "utf8s",
		"миграция": "миграц", "миграции": "миграц", "новый": "нов", "новыи": "нов", "новая": "нов", "設定": "設定",
	} {
		if first, again := Stem(word), Stem(word); first != want || again != want {
			t.Errorf("%q: got %q and then %q, want %q", word, first, again, want)
		}
	}
}

func TestAQueryFindsOtherFormsOfItsWord(t *testing.T) {
	for _, c := range []struct {
		query, text string // the text's last word is the one that is looked at
		want        bool
	}{
		{"caching", "why is it cached", true},
		{"миграция", "почему падают миграции", true},
		{"миграциями", "how do I run la миграция", true},
		{"configuración", "dónde están las configuraciones", true},
		{"configurar", "cuál es la configuración", true},
		{"categoría", "por qué fallan las categorías", true},
		{"modifier", "pourquoi la table est modifiée", true},
		{"déploiements", "où est le déploiement", true},
		{"sécurité", "je veux voir les sécurités", true},
		{"journal", "où sont les journaux", true},
		{"databas", "varför är det fel i databaserna", true},
		{"ändring", "jag vill se ändringarna", true},
		{"løsning", "hva er løsningene", true},
		{"adatbázis", "miért nem olvas az adatbázisból", true},
		{"fájl", "hol van a hiba a fájlokban", true},
		{"server", "what does it serve", false},
		{"token", "what is a tok", false},
		{"configurar", "dónde está la confianza", false},
	} {
		for _, spell := range []func(string) string{strings.Clone, unaccented} {
			text := spell(c.text)
			stored := StemmerOf(text)(text[strings.LastIndexByte(text, ' ')+1:])
			for _, query := range []string{c.query, unaccented(c.query)} {
				if stems := Stems(query); slices.Contains(stems, stored) != c.want {
					t.Errorf("%q is stored as %q, and %q looks for %q", text, stored, query, stems)
				}
			}
		}
	}
}

func TestStopWords(t *testing.T) {
	for word := range strings.FieldsSeq("the und für fur pourquoi não nao los почему еще och ikke hogy 什么 です") {
		if !IsStopWord(word) {
			t.Errorf("%q is no stop word", word)
		}
	}
	for word := range strings.FieldsSeq("ca eu og sa die mit os com var az du vi man comment car son war bin hat") {
		if IsStopWord(word) {
			t.Errorf("%q is a stop word, though somebody may search for it in English", word)
		}
	}
}
