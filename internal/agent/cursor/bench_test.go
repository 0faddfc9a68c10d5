package cursor_test

import (
	"os"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/index"
	"archie/internal/sessions"
)

// fill writes 500 chats of 200 messages. Three in five are tool calls with 16 KB of output, and a chat's own value has 25 KB.
const fill = `
	CREATE TEMP TABLE n AS WITH RECURSIVE counted(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM counted WHERE i < 499) SELECT i FROM counted;
	INSERT INTO cursorDiskKV SELECT printf('bubbleId:%036d:%036d', chat.i, message.i), CASE message.i % 5
			WHEN 0 THEN json_object('type', 1, 'text', 'Which port does worker ' || message.i || ' use?')
			WHEN 4 THEN json_object('type', 2, 'text', 'Worker ' || (message.i - 4) || ' uses port 3000.')
			ELSE json_object('type', 2, 'toolFormerData', json_object('name', 'read_file', 'result', printf('%.16500c', 'x')))
		END FROM n chat, n message WHERE message.i < 200;
	INSERT INTO cursorDiskKV SELECT printf('composerData:%036d', chat.i), json_object(
		'fullConversationHeadersOnly', json((SELECT json_group_array(json_object('bubbleId', printf('%036d', i), 'grouping', printf('%.60c', 'x'))) FROM n WHERE i < 200)),
		'lastUpdatedAt', 1770000000000 + chat.i) FROM n chat;`

const summarise = agenttest.CursorSummaries + `INSERT INTO composerHeaders (composerId, lastUpdatedAt, value)
	SELECT substr(key, 14), value->>'lastUpdatedAt', '{}' FROM cursorDiskKV WHERE key > 'composerData:' AND key < 'composerData;'`

const touchOne = `INSERT INTO cursorDiskKV SELECT key, value FROM cursorDiskKV WHERE key = printf('composerData:%036d', 250)`

// BenchmarkGigabyte needs 1 GB of room in the temporary folder. It fails if a change to one chat has another read.
func BenchmarkGigabyte(b *testing.B) {
	home := b.TempDir()
	path := headers.Write(b, home, agenttest.Session{ID: headers.ID(1), Script: twoTurns})
	change(b, path, "PRAGMA journal_mode = OFF;"+fill)
	if info, err := os.Stat(path); err != nil || info.Size() < 1e9 {
		b.Fatalf("the database is too small: %v, %v", info, err)
	}
	finder := &sessions.Finder{Env: agenttest.Env(home), Agents: sessions.Agents()}
	list := func(b *testing.B) {
		for b.Loop() {
			if listed := len(finder.All()); listed != 501 {
				b.Fatalf("%d chats were listed", listed)
			}
		}
	}
	b.Run("list without summaries", list)
	change(b, path, summarise)
	b.Run("list", list)

	scan := func(b *testing.B, want int) {
		_, err := index.Use(finder, index.Write, func(x *index.Index) error {
			changes, err := x.Refresh(b.Context())
			if changes.Read != want {
				b.Errorf("%d chats were read, want %d", changes.Read, want)
			}
			return err
		})
		agenttest.Check(b, err)
	}
	b.Run("first scan", func(b *testing.B) {
		for b.Loop() {
			agenttest.Check(b, os.RemoveAll(finder.Env.InHome(".local")))
			scan(b, 501)
		}
	})
	b.Run("scan after one change", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			change(b, path, touchOne)
			b.StartTimer()
			scan(b, 1)
		}
	})
}
