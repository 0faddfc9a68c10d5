package rules

import "strings"

const (
	readOnce = "The config is read once, when the server starts, and kept in memory from then on."
	finding  = readOnce + " Nothing watches the file, and no signal makes the server read it again, so a change needs a restart. " +
		"The worker processes inherit the copy that their parent read, and never open the file themselves."
	// summary is a long report that answers nothing.
	summary = "The migration is written and applied. It changes fourteen tables, keeps each old column until the next release, " +
		"and can be rolled back with one command. The whole suite passes, on a fresh schema and on a copy of last night's data."
)

// narrating is so many messages that say nothing, each before a tool call.
func narrating(n int) string { return strings.Repeat(" | say: Let me go on. | tool", n) }

// turnCases are invented turns, with what each question in them must get.
var turnCases = []outcomeCase{
	// Closing messages.
	{"a short closing reply", "user: Which port? | say: Let me check the config file for you. | tool | say: Port 3000.", "4 Port 3000."},
	{"one word, after much work", "user: Which port?" + narrating(9) + " | say: 3000.", "20 3000."},
	{"one word, mid-turn", "user: Run the tests. | tool | steer: Which database? | say: Let me look. | tool | say: SQLite.", "6 SQLite."},
	{"one word, to a second question", "user: Tax rate? Where are orders stored? | say: Let me look. | tool | say: 20%, SQLite.", "4 20%, SQLite. | 4 20%, SQLite."},
	{"narration in any language", "user: Milyen port? | say: Megnézem a beállításokat a szerver fájljában. | tool | say: 3000.", "4 3000."},
	{"narration that echoes", "user: Which port does the admin panel use? | say: Checking which port the admin panel uses. | tool | say: 8081.", "4 8081."},
	{"the format's own marks", "user: Which port? | pre: Reading server.js. | final: Port 3000. | tool | say: Saved.", "3 Port 3000."},
	{"a closing that starts like a note", "user: Which framework? | say: Next.js 14.", "2 Next.js 14."},
	{"a choice in the future tense", "user: Tabs or spaces? | final: I'll use tabs.", "2 I'll use tabs."},
	{"a proposal", "user: Where should it live? | final: Let's keep it in the cart.", "2 Let's keep it in the cart."},
	{"advice to look", "user: What next? | final: Let's read the logs.", "2 Let's read the logs."},
	{"a state of waiting", "user: Why is the job stuck? | final: Waiting for a free runner.", "2 Waiting for a free runner."},
	{"a courtesy after it", "user: Where is it? | final: It is running on staging. Let me know if it fails.", "2 It is running on staging."},
	{"a step on the way", "user: Which port? | say: The file that I expected does not have it. Let me check the environment. | tool | say: It is 3000, from PORT.", "4 It is 3000, from PORT."},
	{"a request at the close", "user: Can you reload the config? | say: " + finding + " Let me fix that. | tool | say: Done. The config now reloads on each change.", "4 Done."},
	{"replies to notifications trail", "user: Which port? | say: Port 3000. | notify | say: " + summary, "2 Port 3000."},

	{"a verdict on a task", "user: Which port? | say: Port 3000. | notify | say: Yes, the slow suite passes: it ended without a failure.", "2 Port 3000."},
	{"a later word on it", "user: Which port does the shop use? | say: The shop uses port 3000. | notify | say: The shop is still up, and its port is open too.", "2 The shop uses port 3000."},
	{"a fix on the way", "user: Can you add refunds? | say: Fixed the import, which was wrong. Now the route. | tool | say: Refunds work from the order page.", "4 Refunds work from the order page."},
	{"a remark on the way", "user: Which port? | say: The server reads its settings from two files and merges them. Let me open both. | tool | say: Port 3000.", "4 Port 3000."},

	// Buried answers.
	{"information comes early", "user: When is the config read? | say: " + finding + " Let me fix that. | tool | say: Done.", "2 " + readOnce},
	{"before a long summary", "user: Why does my change not show? | say: " + finding + " Let me fix that. | tool | say: " + summary, "2 " + readOnce},
	{"asking to be told", "user: Can you explain the config? | say: " + finding + " Let me fix that. | tool | say: Done.", "2 " + readOnce},
	{"a verdict", "user: Is it cached? | say: No, never. Let me add a cache. | tool | say: " + summary, "2 No, never."},
	{"one sentence, then work", "user: Is shipping taxed? Then write the migration. | say: Shipping is taxed at 7%. Now the schema. | tool | say: " + summary, "2 Shipping is taxed at 7%."},
	{"one sentence, then a short report", "user: Where are the logs kept? Then make the banner blue. | pre: The logs are kept in /var/log. Now the banner. | tool | final: The banner is blue now.", "2 The logs are kept in /var/log."},
	{"one sentence, mid-turn", "user: Migrate it. | tool | steer: Where do the invoices go? | say: Invoices go to the archive bucket. Let me get back to it. | tool | say: " + summary, "4 Invoices go to the archive bucket."},
	{"not the very next message", "user: Migrate it. | tool | steer: Where do the invoices go? | say: The orders table is converted. Now the index. | tool | say: Invoices go to the archive bucket. Next, the views. | tool | say: " + summary, "6 Invoices go to the archive bucket."},
	{"far into the work", "user: Migrate it. | steer: When is the config read?" + narrating(8) + " | say: " + finding + " " + finding + " Next. | tool | say: Done.", "19 " + readOnce},
	{"a hedged verdict", "user: Is it cached? | say: Partly. Let me cache the rest. | tool | say: " + summary, "2 Partly."},
	{"past many long notes", "user: Which port?" + strings.Repeat(" | say: "+summary+" "+summary+" Let me go on. | tool", 13) + " | say: The port is 3000. " + finding, "28 The port is 3000."},
	{"before a form", "user: What does it cover? | say: Only the checkout, so far. | form: Extend it? | stop", "3 flagged_back_to_user question_form | 2 Only the checkout, so far."},
	{"a second closing message, in other words", "user: What is the fee? | tool | steer: Where are backups kept? | final: The fee is 2 euros. | final: On the NAS.", "5 On the NAS. | 4 The fee is 2 euros."},
	{"a number, before the work goes on", "user: Migrate it. | tool | steer: How many rows are there? | say: About 40,000 rows. Back to it. | tool | say: " + summary, "4 About 40,000 rows."},
	{"in Spanish, mid-turn", "user: Migra la tabla. | tool | steer: ¿Dónde se guardan las facturas? | say: Las facturas se guardan en S3. Ahora sigo. | tool | say: La tabla está migrada y todas las pruebas pasan.", "4 Las facturas se guardan en S3."},
	{"in Chinese, then work", "user: 日志保存在哪里？然后改标题。 | say: 日志保存在 /var/log。我来改标题。 | tool | say: 标题已经改好，页面也检查过了。", "2 日志保存在 /var/log。"},
	{"in one sentence alone", "user: Migrate it. | tool | steer: Where do the invoices go? | pre: Invoices go to the archive bucket. | tool | final: " + summary, "4 Invoices go to the archive bucket."},
	{"before a form, and work after it", "user: Which plan? | say: The small one will do. | form: Order it? | choice: Yes | say: Done, and paid for until the end of May.", "4 Yes | 2 The small one will do."},
	{"a verdict in a word", "user: The cache is shared, or what? | say: No. Let me share it. | tool | say: " + summary, "2 No."},
	{"a second closing message", "user: What is the fee? | tool | steer: Where are backups kept? | final: The fee is 2 euros. | final: Backups are kept on the NAS.", "5 Backups are kept on the NAS. | 4 The fee is 2 euros."},
	{"after a hook made it go on", "user: Which host serves it? Which queue is used? | final: The host is web1. | final: The queue is Redis.", "2 The host is web1. | 3 The queue is Redis."},
	{"a verdict before the cut", "user: Can we share the repo? | say: Yes, both fit in one. Let me set it up. | tool | stop", "2 Yes, both fit in one."},
	{"a finding before the cut", "user: Why does my change not show? | say: " + finding + " Let me fix that. | tool | stop", "2 " + readOnce},
	{"a verdict on something else", "user: Is it cached? | say: Let me see. | tool | steer: Keep the logs. | say: Yes, they stay. Let me go on. | tool | say: Each request reads the file again, so nothing is cached.", "7 Each request reads the file again, so nothing is cached."},

	// Later turns.
	{"after continue", "user: Which port? | say: Let me look. | tool | stop | user: please continue | say: 3000.", "6 3000."},
	{"after continue, in Chinese", "user: 端口是多少？ | error | user: 继续 | say: 3000。", "4 3000。"},
	{"sent again", "user: Which port? | stop | user: Which port? | say: 3000.", "4 3000. | 4 3000."},
	{"sent twice more", "user: Which port? | error | user: Which port? | error | user: Which port? | say: 3000.", "6 3000. | 6 3000. | 6 3000."},
	{"continued twice", "user: Which port? | error | user: Continue. | error | user: Continue. | say: 3000.", "6 3000."},
	{"sent again, and given up", "user: Which port? | stop | user: Which port? | stop | user: Migrate the orders. | say: " + summary, "3 no_reply_yet interrupted | 1 no_reply_yet interrupted"},
	{"taken back and mended", "user: Which port does the shpo use? | user: Which port does the shop use? | say: 3000.", "3 3000. | 3 3000."},
	{"added to", "user: When is the config read? | stop | user: On staging. | say: " + finding + " " + finding, "4 " + readOnce},
	{"taken back for another question", "user: How big is the cache? | user: How old is the cache? | say: Entries in the cache live for an hour.", "3 Entries in the cache live for an hour. | 1 no_reply_yet no_reply"},
	{"another question", "user: Why is it slow? | tool | stop | user: Is SQLite enough? | say: Yes, it is enough for a shop of this size.", "5 Yes, it is enough for a shop of this size. | 1 no_reply_yet interrupted"},
	{"another question, with nothing between", "user: Why is it slow? | user: Is SQLite enough? | say: Yes, SQLite will do.", "3 Yes, SQLite will do. | 1 no_reply_yet no_reply"},
	{"a new task", "user: Which port? | stop | user: Migrate the orders. | say: " + summary, "1 no_reply_yet interrupted"},
	{"continue after an answer", "user: Which port? | say: 3000. | user: Continue. | say: The port is set. " + summary, "2 3000."},
	{"queued back to back", "queued: Is shipping free? | queued: Are prices in euros? | say: Shipping costs 5.\n\nYes, prices are in euros.", "3 Yes, prices are in euros. | 3 Shipping costs 5."},
	{"queued behind other work", "user: Which port? | tool | queued: Which host? | say: localhost.", "4 localhost. | 1 no_reply_yet no_reply"},
	{"a background task", "user: Do they pass? | tool: t | final: I'll report back. | user: Port? | say: 3000. | notify: t | say: They pass.", "5 3000. | 7 They pass."},
	{"a task in the same turn", "user: Do they pass? | tool: t | final: The whole suite is running in the background, with the slow browser tests. | notify: t | say: They do.", "5 They do."},
	{"a task in any language", "user: Átmennek? | tool: t | final: Futnak. | user: Jó. | notify: t | say: Igen, mind a tizenkettő átment.", "6 Igen, mind a tizenkettő átment."},
	{"another task's notification", "user: Do they pass? | tool: t | final: I'll report back. | user: Fine. | notify: u | say: The build is done.", "1 no_reply_yet only_narration"},
	{"answered before the task ends", "user: Is it up? | tool: t | final: Yes, on port 3000. | user: Fine. | notify: t | say: The server has exited now.", "3 Yes, on port 3000."},

	// No answer.
	{"silence", "user: Which port?", "1 no_reply_yet no_reply"},
	{"narration", "user: Which port? | say: Good question. Let me look at how the port is configured. | tool", "1 no_reply_yet only_narration"},
	{"narration with a dotted capital", "user: Which city? | say: Let me read İzmir's file. | tool | stop", "1 no_reply_yet interrupted"},
	{"narration in an unknown language", "user: Melyik szerver fut? | say: Megnézem a szerver beállításait. | tool | stop", "1 no_reply_yet interrupted"},
	{"a call still being written", "user: Which port? | say: The server file:", "1 no_reply_yet only_narration"},
	{"waiting", "user: Which port? | final: One moment.", "1 no_reply_yet only_narration"},
	{"a lookup that never came", "user: Which port? | final: Let me check the port.", "1 no_reply_yet only_narration"},
	{"a promise", "user: Do the tests pass? | tool: t | final: The tests are running; I'll report back.", "1 no_reply_yet only_narration"},
	{"interrupted", "user: Why is it slow? | say: Let me time it. | tool | stop", "1 no_reply_yet interrupted"},
	{"interrupted while looking", "user: Which port? | say: The file that I expected does not have it. Let me check the environment. | tool | stop", "1 no_reply_yet interrupted"},
	{"interrupted at work", "user: Can you rebase it? | say: Three files conflict, all of them in the cart, and both sides renamed the same helper. Let me start. | tool | stop", "1 no_reply_yet interrupted"},
	{"cut off mid-sentence", "user: How long? | partial: A cookie lasts until | stop", "1 no_reply_yet interrupted"},
	{"a timer's reply after the cut", "user: Which port? | stop | notify | final: The nightly check is green.", "1 no_reply_yet interrupted"},
	{"a timer's reply after an error", "user: Which port? | error | notify | final: The nightly check is green.", "1 no_reply_yet error"},
	{"an answer promised", "user: Is the fallback needed? | say: Whether the fallback is needed depends on the driver. Before answering, I have to list the drivers. | tool | stop", "1 no_reply_yet interrupted"},
	{"an error", "user: Which port? | error", "1 no_reply_yet error"},
	{"an error, and then a reply", "user: Which port? | error | say: 3000.", "3 3000."},
	{"left out", "user: What is the tax rate? Where are orders stored? | say: The tax rate is 20%.", "2 The tax rate is 20%. | 1 no_reply_yet left_out"},
	{"left out mid-turn", "user: Run the tests. | tool | steer: Which database stores orders? | say: All 12 tests pass.", "3 no_reply_yet left_out"},
	{"left out of a long report", "user: Write the migration. Are coupons stackable? | tool | say: I wrote the migration.\n\n" + summary + "\n\n" + summary, "1 no_reply_yet left_out"},
	{"left out of a report in other words", "user: Shrink the home page. Who owns billing? | tool | say: The home page is half the size.\n\n" + summary + "\n\n" + summary, "1 no_reply_yet left_out"},
	{"answered in other words", "user: What is the tax rate? Where are orders stored? | say: Tax is 20%. In SQLite.", "2 Tax is 20%. | 2 Tax is 20%."},

	// Hand-backs and forms.
	{"handed back", "user: Discounts? | say: **Which kind do you want?** There are two.", "2 flagged_back_to_user handed_back"},
	{"handed back in its own words", "user: Which port? | say: Which port do you mean? There are two.", "2 flagged_back_to_user handed_back"},
	{"handed back in Japanese", "user: 割引は？ | say: どの種類ですか？二つあります。", "2 flagged_back_to_user handed_back"},
	{"handed back further on", "user: Is it big? | say: There are two caches. Could you clarify which?", "2 flagged_back_to_user handed_back"},
	{"questions that were asked for", "user: Any questions? | say: I have two clarifying questions. Which host? Which port? | user: web1, 80.", "2 I have two clarifying questions."},
	{"restated as a heading", "user: Is the cache shared? | say: ## One cache or many?\n\nEach worker has its own.", "2 ## One cache or many?"},
	{"restated to the person", "user: How do I log in? | say: ## How do you log in?\n\nWith a key.", "2 ## How do you log in?"},
	{"restated in bold", "user: Why is the cart slow? | say: **Why so slow a cart?** It reads every price.", "2 **Why so slow a cart?**"},
	{"rhetorical", "user: Is it good? | say: Honestly? It is too long.", "2 Honestly?"},
	{"a form that was chosen from", "user: How do we pay? | form: Which method? | choice: Cards | say: Use a hosted page.", "3 Cards | 4 Use a hosted page."},
	{"a lead-in to a form", "user: Where should we host it? | pre: It comes down to one thing. | form: Budget? | choice: Small | final: On a small budget, one rented server is enough for the shop.", "4 Small | 5 On a small budget, one rented server is enough for the shop."},
	{"a form left open", "user: Can you add a switch? | say: That depends. | form: Which default? | stop", "3 flagged_back_to_user question_form | 3 flagged_back_to_user question_form"},
	{"a plan that is shown", "user: Why is it slow? Plan a fix. | pre: Let me look. | tool | final: # Plan\n\nIt is slow because each request reads the file. | tool | stop", "4 It is slow because each request reads the file."},
	{"a question in return", "user: Add mail. | form: Which format? | free: What is the difference? | say: HTML shows a logo.", "4 HTML shows a logo. | 3 What is the difference?"},

	// Where in the message.
	{"past manners", "user: Which port? | say: Good question. It is 3000.", "2 It is 3000."},
	{"past longer manners", "user: Which port? | say: That is a really good question. It is 3000.", "2 It is 3000."},
	{"past a clause of manners", "user: Which port? | say: That's a fair point — it is 3000.", "2 it is 3000."},
	{"not past agreement", "user: A new file? | say: Good call — it keeps things apart.", "2 Good call — it keeps things apart."},
	{"past Japanese manners", "user: ポートは？ | say: いい質問ですね！3000番です。", "2 3000番です。"},
	{"past narration", "user: Which port? | say: Now I have the full picture of the server.\n\n---\n\nIt is 3000.", "2 It is 3000."},
	{"not past a statement", "user: Why so slow? | say: Good tests are slow.", "2 Good tests are slow."},
	{"not past a table's lead-in", "user: Which ports? | say: Let me list them:\n\n|Use|Port|\n|---|---|\n|web|80|", "2 Let me list them:"},
	{"the opening, for a sole question", "user: Where are orders stored? | say: In SQLite.\n\nOld orders are dropped after a year.", "2 In SQLite."},
	{"own paragraphs", "user: What is the tax rate? Where are orders stored? | say: Tax is 20%.\n\nOrders are stored in SQLite.", "2 Tax is 20%. | 2 Orders are stored in SQLite."},
	{"own sentences", "user: What is the tax rate? Where are orders stored? | say: Tax is 20%. Orders are in SQLite.", "2 Tax is 20%. | 2 Orders are in SQLite."},
	{"out of order", "user: What is the tax rate? Where are orders stored? | say: Orders are stored in SQLite.\n\nThe tax rate is 20%.", "2 The tax rate is 20%. | 2 Orders are stored in SQLite."},
	{"by number", "user: 1. Rename it.\n2. Is that safe? | say: 1. Renamed.\n2. Nothing else calls it.", "2 2. Nothing else calls it."},
	{"by label", "user: Push it. | steer: What about the cache? | say: Pushed to main.\n\nTo your question: it is gone.", "3 To your question: it is gone."},
	{"by verdict", "user: Is it cached? | say: I traced one request.\n\nNo, never.", "2 No, never."},
	{"the opening, for the first question", "user: Which port? | say: Port 3000.\n\nPort 80 is taken, so **this one** it is.", "2 Port 3000."},
	{"after a rule", "user: Push it. | steer: Why a map? | say: ## Pushed\n\n---\n\nLookups are by id.", "3 Lookups are by id."},
	{"by title", "user: Push it. Where are orders kept? | say: Pushed to main.\n\n**Orders:** SQLite.", "2 **Orders:** SQLite."},
	{"by a short lead-in", "user: Where are orders stored? Push it. | say: In two places.\n\nSQLite has the new orders.", "2 In two places."},
	{"not a table's heading", "user: Which is better? | say: **Use Redis.**\n\n## Both\n\n|a|b|", "2 **Use Redis.**"},
	{"advice", "user: Push it. | steer: Which is better? | say: Redis is fast.\n\nCookies are simple.\n\nMy recommendation: cookies.", "3 My recommendation: cookies."},
	{"never a closing offer", "user: Why? What about logging? | say: It was never written.\n\nWant me to add logging? | user: No.", "2 It was never written. | 2 It was never written."},
}
