package cursor

// The editor keeps the chats of all projects in one table of keys and JSON values, cursorDiskKV:
//
//	composerData:<id>                 a chat: its name, times and folder, and the order of its messages
//	composerConvHeaders:<id>:000000   that order in newer versions, in chunks
//	bubbleId:<id>:<message id>        a message
//
// It can hold tens of gigabytes, so every query goes by a key or a range of keys.
// Newer versions sum up each chat in a table composerHeaders. Where they do, listing
// reads no chat's value: SQLite knows a value's length from the start of its row.
//
// The other table, ItemTable, holds sign-in tokens. It is never queried.

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/sqlview"
	"archie/internal/transcript"
)

const chatTable, chatKey = "cursorDiskKV", "composerData:"

// listed is what a chat says of itself.
type listed struct {
	transcript.Header
	workspace string // its window's folder in workspaceStorage
}

// describe reads the fields that a chat and its summary both have.
func describe(ref transcript.Ref, chat jsonl.Object) listed {
	workspace := chat.Get("workspaceIdentifier").Object()
	l := listed{Header: transcript.Header{Ref: ref, Title: chat.Get("name").String()}, workspace: workspace.Get("id").String()}
	l.Dir = folderIn(workspace.Get("uri").Object())
	l.Branch = cmp.Or(chat.Get("activeBranch").Get("branchName").String(), chat.Get("lastMessageSentOnBranch").String(), chat.Get("createdOnBranch").String())
	l.Subagent = chat.Get("subagentInfo").Get("parentComposerId").String() != "" && !isSideChat(chat)
	return l
}

// isSideChat reports whether the person branched off from another chat. Cursor files that as a subagent.
func isSideChat(chat jsonl.Object) bool {
	return chat.Get("subagentInfo").Get("subagentTypeName").Is("side-chat")
}

// isBlocked reports whether a chat's summary says that it waits for the person. Older versions have no summaries.
func isBlocked(tx *sql.Tx, id string) bool {
	var summary []byte
	err := tx.QueryRow(`SELECT CAST(value AS BLOB) FROM composerHeaders WHERE composerId = ?`, id).Scan(&summary)
	return err == nil && jsonl.ValueOf(summary).Get("hasBlockingPendingActions").True()
}

// hasTable goes by the schema alone.
func hasTable(tx *sql.Tx, table string) (found bool, err error) {
	err = tx.QueryRow(`SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name = ?`, table).Scan(&found)
	return found, err
}

// view is sqlview.Read for a database that must have one of Cursor's tables.
func view(path, table string, read func(*sql.Tx) error) error {
	return sqlview.Read(path, func(tx *sql.Tx) error {
		switch ours, err := hasTable(tx, table); {
		case err != nil:
			return fmt.Errorf("the database cannot be read: %w", err)
		case !ours:
			return fmt.Errorf("%w: it is a SQLite database without Cursor's tables", agent.ErrNotTranscript)
		}
		return read(tx)
	})
}

// The listing queries give the fields of chatRow. 13 and 14 are places in "composerData:<id>".
const (
	chatColumns = `c.key, c.rowid, octet_length(c.value),
		(SELECT count(*) FROM (SELECT 1 FROM cursorDiskKV
			WHERE key > 'bubbleId' || substr(c.key, 13) || ':' AND key < 'bubbleId' || substr(c.key, 13) || ';' LIMIT 5))`
	allChats = ` WHERE c.key > 'composerData:' AND c.key < 'composerData;' AND typeof(c.value) != 'null'`

	listValues    = `SELECT ` + chatColumns + `, CAST(c.value AS BLOB), 0, '', 0, 0 FROM cursorDiskKV c` + allChats
	listSummaries = `SELECT ` + chatColumns + `, CAST(coalesce(h.value, c.value) AS BLOB), h.value IS NOT NULL,
			coalesce(h.workspaceId, ''), h.isSubagent IS 1,
			CAST(max(coalesce(h.createdAt, 0), coalesce(h.lastUpdatedAt, 0), coalesce(h.checkpointAt, 0)) AS INTEGER)
		FROM cursorDiskKV c LEFT JOIN composerHeaders h ON h.composerId = substr(c.key, 14)` + allChats
)

// chatRow is a chat as a listing query gives it.
type chatRow struct {
	key           string
	rowid, length int64
	messages      int          // in rows of their own, counted up to one more than mostPlaceholders
	value         sql.RawBytes // its summary, where it has one
	summed        bool

	// From the summary's row:
	workspace string
	subagent  bool
	changed   int64
}

// listDatabase returns the chats that have messages and are a person's, the newest first.
func listDatabase(path string) (chats []listed, err error) {
	err = view(path, chatTable, func(tx *sql.Tx) error {
		chats, err = listChats(tx, path)
		if err != nil {
			return fmt.Errorf("its chats cannot be read: %w", err)
		}
		return nil
	})
	slices.SortStableFunc(chats, func(a, b listed) int { return b.Modified.Compare(a.Modified) })
	return chats, err
}

func listChats(tx *sql.Tx, path string) (chats []listed, err error) {
	values, err := newValues(tx)
	if err != nil {
		return nil, err
	}
	query := listSummaries
	if _, err := tx.Exec(listSummaries + " LIMIT 0"); err != nil {
		query = listValues // the table of summaries is missing, or has other columns
	}
	var r chatRow
	err = sqlview.Each(tx, query, "", func(rows *sql.Rows) error {
		err := rows.Scan(&r.key, &r.rowid, &r.length, &r.messages, &r.value, &r.summed, &r.workspace, &r.subagent, &r.changed)
		if err != nil {
			return err
		}
		fields, whole := jsonl.Salvage(r.value)
		if r.summed && (!whole || !r.summaryIsEnough(fields)) {
			value, err := values.get(r.key)
			if err != nil {
				return err
			}
			fields, whole = jsonl.Salvage(value)
			r.summed = false
		}
		chat := r.listed(path, fields)
		used := !chat.Subagent && (r.summed || isUsed(fields, whole, r.messages > 0))
		mayBeBlank := r.messages > 0 && (r.messages <= mostPlaceholders || chat.Title == "")
		if used && mayBeBlank && !hasItems(fields.Get("conversation")) {
			used, err = hasWords(tx, chat.ID)
		}
		if used {
			chats = append(chats, chat)
		}
		return err
	})
	return chats, err
}

// summaryIsEnough reports whether a summary tells that a chat has messages, when it was changed, and whose it is.
func (r *chatRow) summaryIsEnough(summary jsonl.Object) bool {
	return r.messages > 0 && r.changed > 0 && r.subagent == summary.Has("subagentInfo")
}

func (r *chatRow) listed(path string, fields jsonl.Object) listed {
	ref := transcript.Ref{
		Agent: name, ID: strings.ToValidUTF8(strings.TrimPrefix(r.key, chatKey), "\uFFFD"), Path: path,
		Modified: time.UnixMilli(r.changed), Revision: revisionOf(r.rowid, r.length),
	}
	// lastUpdatedAt is the time of the last prompt. The checkpoint's follows the reply.
	for _, key := range []string{"createdAt", "lastUpdatedAt", "conversationCheckpointLastUpdatedAt"} {
		if changed := fields.Get(key).Time(); changed.After(ref.Modified) {
			ref.Modified = changed.Local()
		}
	}
	chat := describe(ref, fields)
	chat.workspace = cmp.Or(chat.workspace, r.workspace)
	return chat
}

// isUsed reports whether a chat has messages. One that is damaged may have, and reading it will say so.
func isUsed(chat jsonl.Object, whole, hasMessages bool) bool {
	ordered := hasItems(chat.Get("fullConversationHeadersOnly")) || chat.Get("headerLog").Get("chunkCount").Int() > 0
	for _, message := range chat.Get("conversation").Records() {
		if !isBlank(message) {
			return true
		}
	}
	return hasMessages && (ordered || !whole)
}

// mostPlaceholders is how many blank messages a chat with a name is taken to have at most. Longer ones are not looked into.
const mostPlaceholders = 4

// hasWords reports whether any of a chat's rows is more than a placeholder.
func hasWords(tx *sql.Tx, id string) (found bool, err error) {
	const query = `SELECT CAST(value AS BLOB) FROM cursorDiskKV WHERE key > 'bubbleId:' || ?1 || ':' AND key < 'bubbleId:' || ?1 || ';'`
	errFound := errors.New("found")
	err = sqlview.Each(tx, query, id, func(rows *sql.Rows) error {
		var value sql.RawBytes
		if err := rows.Scan(&value); err != nil {
			return err
		}
		if message, whole := jsonl.Parse(value); len(value) > 0 && (!whole || !isBlank(message)) {
			return errFound
		}
		return nil
	})
	if errors.Is(err, errFound) {
		return true, nil
	}
	return false, err
}

// isBlank reports whether a message is one that the editor makes before anything is said.
func isBlank(message jsonl.Object) bool {
	said := slices.ContainsFunc(eventsOf(message), func(e transcript.Event) bool { return e.Kind != transcript.Prompt || e.Text != "" })
	return !said && !message.Broken() && !hasItems(message.Get("images"))
}

func hasItems(array jsonl.Value) bool {
	for range array.Items() {
		return true
	}
	return false
}

// revisionOf shows the changes that leave a chat's times as they were: a new message
// makes its value longer, and the table gives a value that is replaced a new row.
func revisionOf(row, length int64) int64 {
	hash := fnv.New64a()
	_, _ = fmt.Fprint(hash, row, length) // a hash cannot fail
	return int64(hash.Sum64())
}

// values looks up keys. It is good until its transaction ends.
type values struct{ lookup *sql.Stmt }

func newValues(tx *sql.Tx) (values, error) {
	lookup, err := tx.Prepare(`SELECT CAST(value AS BLOB) FROM cursorDiskKV WHERE key = ?`)
	return values{lookup}, err
}

// get returns nothing for a key that is missing, or whose value is NULL.
func (v values) get(key string) (value []byte, err error) {
	err = v.lookup.QueryRow(key).Scan(&value)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return value, err
}
