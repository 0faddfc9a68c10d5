package rules

import (
	"fmt"
	"strings"
	"testing"

	"archie/internal/prose"
	"archie/internal/transcript"
)

// Each test here is one kind of turn that is easy to get wrong, in several wordings.

// typedFirst returns the ask for the first question that the person typed in a script.
func typedFirst(t *testing.T, script string) (first *Ask) {
	t.Helper()
	for _, a := range Find(&transcript.Session{Events: eventsOf(script)}, RegexV2) {
		if a.ByUser && (first == nil || a.Asked.Seq < first.Asked.Seq) {
			first = &a
		}
	}
	if first == nil {
		t.Fatalf("%s: no question", script)
	}
	return first
}

func TestAReplyThatOpensWithAQuestionHandsItBack(t *testing.T) {
	for _, script := range []string{
		"user: Where is the key kept? | say: Do you mean the signing key or the API key?",
		"user: How big is the table? | say: Which table?",
		"user: Which table is it? | say: Which one? There are two that fit.",
		"user: Is it merged? | say: Is what merged? I see three branches.",
		"user: How big is the table? | say: Which table, orders or users? They differ a lot.",
		"user: Why does the test fail? | say: Which test fails? I see three that could.",
		"user: Why does the login test fail? | say: Does the login test fail locally, or only on CI?\n\nThat decides where to look.",
		"user: When does the backup run? | say: The nightly backup or the weekly backup?",
		"user: Is the cache shared? | say: Shared between workers, or between hosts? The two are set apart.",
		"user: Which database? | say: Sure. Do you mean the production database?",
		"user: Bump the version. Where are the logs kept? | tool | say: Which logs do you mean, the server's or the worker's?",
		"user: Bump the version. Where are logs kept? Who reads them? | say: Do you mean the access logs? There are two kinds.",
		"user: What is the timeout? | pre: Let me look. | tool | final: Is that the read timeout or the connect timeout? Both are set.",
		"user: Wo liegen die Einstellungen? | say: Meinst du die Einstellungen des Servers oder die des Clients?",
		"user: ¿Dónde está el registro? | say: ¿Te refieres al registro de acceso o al de errores? Hay dos.",
		"user: 配置文件在哪里？ | say: 你是指服务端的配置文件还是客户端的配置文件？",
		"user: Где лежит конфиг? | say: Какой конфиг, серверный или клиентский?",
	} {
		if a := typedFirst(t, script); a.Reason != HandedBack {
			t.Errorf("%s: got %s", script, outcome(a))
		}
	}
}

func TestAReplyThatSaysTheQuestionAgainAnswersIt(t *testing.T) {
	for _, script := range []string{
		"user: Why is the import slow? | say: Why is it slow? Each row is committed by itself.",
		"user: where is the key kept | say: Where is it kept? In the vault, one for each host.",
		"user: Warum ist die Seite leer? | say: Warum leer? Weil das Skript nie lädt.",
	} {
		if a := typedFirst(t, script); a.Status != Answered {
			t.Errorf("%s: got %s", script, outcome(a))
		}
	}
}

func TestARewoundQuestionIsAnsweredOnlyIfItIsSentAgain(t *testing.T) {
	for sent, want := range map[string]Status{
		"Is the cache shared between hosts?": Answered,
		"Where are backups kept?":            NoReply,
		"run the tests":                      NoReply,
		"continue":                           NoReply,
	} {
		events := eventsOf("user: Is the cache shared? | stop | user: " + sent + " | final: The cache is on one host.")
		transcript.Rewind(events[:2])
		found := Find(&transcript.Session{Events: events}, RegexV2)
		if draft := &found[len(found)-1]; draft.Status != want || !draft.Rewound {
			t.Errorf("%s: got %s, rewound: %t", sent, outcome(draft), draft.Rewound)
		}
	}
}

func TestTheNarrationOfACutTurnIsNoAnswer(t *testing.T) {
	for _, turn := range []string{
		"Why is the page so slow? | pre: The page is rendered in views/home.go, with a few partials. I'll profile each of them to see which is slow.",
		"Why is the import failing? | pre: The import runs from a cron job and has three stages. Let me run each stage to find the failing one.",
		"What sets the header? | pre: The header could come from the proxy or from the app. Checking the proxy first.",
		"Why do the tests hang? | pre: The tests use a shared database fixture. I'll add some logging to see where they hang.",
		"Why do the tests hang? | pre: I'll start with the fixtures. | tool | pre: The tests have two fixtures, both in conftest.py. Now the runner.",
		"Which job sends the mail? | pre: I found four jobs in the scheduler's folder. Reading them now.",
		"Why is the deploy stuck? | pre: The deploy is defined in deploy.yml, and has a build step, a push step and a rollout step. I'll go through the logs of each.",
		"How is the tax computed? | pre: Good question. The tax code is spread over a few files, so I need to read them all.",
		"Why is the query slow? | pre: The query is in reports.sql and joins four tables. Let me run EXPLAIN on it.",
		"Warum ist der Build so langsam? | pre: Der Build ist in vite.config.js konfiguriert. Ich messe jetzt jeden Schritt.",
		"为什么构建这么慢？ | pre: 构建配置在 vite.config.js 里。我来逐个测一下。",
	} {
		for _, end := range []string{"stop", "error"} {
			if a := typedFirst(t, "user: "+turn+" | tool | "+end); a.Status != NoReply {
				t.Errorf("%s, %s: got %s", turn, end, outcome(a))
			}
		}
	}
}

func TestAClosingDoneDoesNotBeatAnEarlyAnswer(t *testing.T) {
	for _, turn := range []string{
		"Is the flag still needed? | pre: Nothing reads it any more. Removing it.",
		"Why is the page blank? | pre: The bundle's path has a typo, so the script never loads. Let me fix it.",
		"Which port does it use? Then add it to the README. | pre: It uses 8080. I'll add that.",
		"What is the retry limit? Raise it to ten. | pre: The limit is three. Raising it now.",
		"Where do the uploads go? Also fix the typo. | pre: They go to the media bucket.",
		"Why does the test fail? | pre: Let me run it. | tool | pre: It compares a local time with UTC. I'll pin the zone.",
		"Warum ist die Seite leer? | pre: Der Pfad zum Skript ist falsch, daher lädt es nie. Ich korrigiere das.",
	} {
		for _, closing := range []string{"Done.", "Done!", "All done.", "All set.", "Fixed.", "Done, and the tests pass.", "Done. I made the change and pushed it.", "That's done.", "Erledigt."} {
			if a := typedFirst(t, "user: "+turn+" | tool | final: "+closing); a.Status != Answered || !a.Buried {
				t.Errorf("%s, %s: got %s", turn, closing, outcome(a))
			}
		}
	}
}

func TestDoneCanBeSaidInAnyWords(t *testing.T) {
	for turn, want := range map[string]string{
		"Welke poort gebruikt hij? Zet hem op 9000. | pre: Hij gebruikt poort 8080. | tool | final: Klaar.": "2 Hij gebruikt poort 8080.",
		"Which port does it use? Move it to 9000. | pre: It uses port 8080. | tool | final: 👍":              "2 It uses port 8080.",
		"Which port does it use? Move it to 9000. | pre: It uses port 8080. | tool | final: OK.":            "2 It uses port 8080.",
		"Welke poort gebruikt hij? Werk het bij. | pre: Ik zoek de poort op. | tool | final: 8080.":         "4 8080.",
		"Which store is it? Update the notes. | pre: Checking which store it is. | tool | final: Redis.":    "4 Redis.",
	} {
		if a := typedFirst(t, "user: "+turn); outcome(a) != want || a.Buried && !a.Unsure {
			t.Errorf("%s: got %s, unsure: %t", turn, outcome(a), a.Unsure)
		}
	}
}

func TestAQuestionThatIsPassedOverIsLeftOut(t *testing.T) {
	for _, script := range []string{
		"user: Make the footer sticky. Also, are guest orders counted in the report? | tool | final: I made the footer sticky.\n\nIt uses a flex column on the body, so short pages keep it at the bottom.",
		"user: Who approves refunds? And bump the linter. | tool | final: Bumped the linter to 2.4, with no new findings.",
		"user: Add a dark theme. By the way, how long do sessions last? | pre: Adding the theme. | tool | final: The dark theme is in, and follows the system's setting.",
		"user: Aktualisiere die Abhängigkeiten. Und werden die Gutscheine auch in der Kasse geprüft? | tool | final: Ich habe die Abhängigkeiten aktualisiert, und die Tests laufen auch.",
		"user: Corrige la marge du menu. Et est-ce que les factures sont dans la sauvegarde ? | tool | final: J'ai corrigé la marge du menu, et les tests sont au vert.",
		"user: Arregla el margen del menú. ¿Y las facturas están en la copia de seguridad? | tool | final: He arreglado el margen del menú y las pruebas pasan.",
		"user: Исправь отступ в меню. А счета попадают в резервную копию? | tool | final: Я исправил отступ в меню, тесты проходят.",
		"user: 把菜单的间距改一下。另外发票会备份吗？ | tool | final: 菜单的间距已经改好了。",
	} {
		if a := typedFirst(t, script); a.Reason != LeftOut {
			t.Errorf("%s: got %s, unsure %t", script, outcome(a), a.Unsure)
		}
	}
}

func TestAQuestionThatIsSummedUpIsNotLeftOutByChance(t *testing.T) {
	const (
		question = "user: The staging cluster is costly. Would merging billing, invoicing, payroll and reporting services simplify nightly deployments?"
		reply    = " | tool | tool | final: One binary is cheaper to run, and easier to ship. I would do it."
	)
	for rest, want := range map[string]Status{" Who pays for it?": NoReply, " Rents went up. What do you think?": Answered} {
		found := Find(&transcript.Session{Events: eventsOf(question + rest + reply)}, RegexV2)
		if found[0].Status != want {
			t.Errorf("%s: got %s", rest, outcome(&found[0]))
		}
	}
}

func TestAWordInCommonDoesNotMakeAnAnswerSure(t *testing.T) {
	for _, script := range []string{
		"user: Move the avatars to the bucket, and mend the links. How long are avatars of banned members kept? | tool | final: The avatars are in the bucket, and the links work.",
		"user: Add an index to the orders table. Also, can guests cancel their orders? | tool | final: I added an index on `orders.created_at`.\n\n- The migration is 0007\n- The tests pass",
		"user: Do coupons expire at midnight UTC? Rename the coupon module to promos. | pre: Renaming it. | tool | final: Renamed the coupon module to `promos`, and updated nine imports.",
		"user: Upgrade the mail library. Is mail to bounced addresses retried? | tool | final: The mail library is now at 4.2. Two calls changed their names, and I updated both.",
		"user: Format the user service. Which users get the beta? | tool | final: Formatted the user service: 12 files changed.",
	} {
		if a := typedFirst(t, script); a.Status == Answered && !a.Unsure {
			t.Errorf("%s: got %s", script, outcome(a))
		}
	}
}

func TestAPlainAnswerIsSure(t *testing.T) {
	for _, script := range []string{
		"user: Which port? | say: 3000.",
		"user: Where are the orders of deleted customers stored? | tool | say: In SQLite.",
		"user: Make the footer sticky. Are guest orders counted in the report? | tool | say: The footer is sticky. Guest orders are counted.",
		"user: Make the footer sticky. Are guest orders counted in the report? | tool | say: Yes, they are. The footer is sticky now.",
		"user: Make the footer sticky. Are guest orders counted in the report? | tool | say: The footer is sticky now.\n\nTo your question: they are.",
		"user: The page is blank after the deploy. Why does that happen? | tool | say: The page is blank because the deploy drops the bundle.",
		"user: The header is off on phones. Any idea what causes that? | tool | say: On phones the header has two margins.",
		"user: I moved the shop to a new host. Which port does it listen on? | tool | say: Port 3000.",
		"user: Is it cached? | pre: No, never. Let me add it. | tool | final: Done.",
		"user: Migrate it. | tool | steer: Where do the invoices go? | pre: Invoices go to the archive bucket. Back to it. | tool | final: " + summary,
	} {
		if a := typedFirst(t, script); a.Status != Answered || a.Unsure || a.RunnerUp.Event != nil {
			t.Errorf("%s: got %s, unsure %t", script, outcome(a), a.Unsure)
		}
	}
}

func TestAReplyCanGoByThePersonsNumbers(t *testing.T) {
	for _, item := range []string{"%d. ", "**%d)** ", "### %d. ", "Q%d: ", "Item %d ", "On #%d, ", "Frage %d: ", "Пункт %d: "} {
		script := fmt.Sprintf("user: 1. Rename it.\n2. Is that safe? | say: "+item+"Renamed.\n\n"+item+"Nothing else calls it.", 1, 2)
		if got := typedFirst(t, script).Reply.Text(); got != fmt.Sprintf(item+"Nothing else calls it.", 2) {
			t.Errorf("%s: got %q", item, got)
		}
	}
}

func TestAnExcerptSaysSomething(t *testing.T) {
	const table = "\n\n|Host|Cores|Zone|\n|---|---|---|\n|web1|4|east|\n|web2|8|west|"
	for reply, want := range map[string]string{
		"Here they are:" + table:                                 "Here they are: Host, Cores, Zone; web1, 4, east; web2, 8, west",
		"## Hosts" + table:                                       "Hosts: Host, Cores, Zone; web1, 4, east; web2, 8, west",
		"Here is the list." + table:                              "Here is the list. Host, Cores, Zone; web1, 4, east; web2, 8, west",
		table[2:]:                                                "Host, Cores, Zone; web1, 4, east; web2, 8, west",
		"These:\n\n- web1\n- web2":                               "These: web1; web2",
		"Run this:\n\n```sh\nhosts --all\n```":                   "Run this: hosts --all",
		"The list follows:\n\n## East\n\nOnly web1.":             "The list follows: East: Only web1.",
		"Two, web1 and web2.\n⚑ The hosts have no backup.":       "Two, web1 and web2.",
		"Two, web1 and web2.\n\n- **🚩 Neither has a backup.**":   "Two, web1 and web2.",
		"Two, web1 and web2. One risk:\n\n⚑ There is no backup.": "Two, web1 and web2.",
	} {
		a := typedFirst(t, "user: Which hosts do we run? | say: "+reply)
		if got := prose.Excerpt(a.Reply.Text(), 200, false); strings.TrimSpace(got) != want {
			t.Errorf("%q:\n got %s\nwant %s", reply, got, want)
		}
	}
}
