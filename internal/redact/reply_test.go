package redact

import (
	"strings"
	"testing"
)

// checkTalk masks a conversation whose texts are divided by " ¦ ". One that starts with "A " is the assistant's, "T " a
// tool's, and any other the person's. The result must then stay as it is, whether it is masked again or given as Was.
func checkTalk(t *testing.T, talk string) {
	t.Helper()
	var raw, masked, known []Said
	for text := range strings.SplitSeq(talk, " ¦ ") {
		by := map[string]Speaker{"A ": Assistant, "T ": Tool}[head(text, 2)]
		if by != Person {
			text = text[2:]
		}
		in, want := parseCase(text)
		raw, masked, known = append(raw, Said{by, in, ""}), append(masked, Said{by, want, ""}), append(known, Said{by, in, want})
	}
	for _, said := range [][]Said{raw, masked, known} {
		for i, m := range Conversation(said, testHome) {
			if got := m.Mask(0, len(said[i].Text)); got != masked[i].Text {
				t.Errorf("in %q\n got %q\nwant %q", talk, got, masked[i].Text)
				return
			}
		}
	}
}

var passwordRequests = []string{
	"What's the root password?", "The server wants a password for `deploy`. What is it?", "Password:", "Which password should I use?",
	"I can't get in without the database password. Could you send it?", "Please enter the passphrase of the SSH key.",
	"To go on I need:\n\n1. The host\n2. The admin password", "Tell me `DB_PASSWORD` and I'll run the migration.",
	"Wie lautet das Passwort?", "Kannst du mir das Passwort geben?", "¿Cuál es la contraseña del servidor?", "Quel est le mot de passe ?",
	"Preciso da senha do banco.", "Какой пароль от базы?", "请提供数据库密码。", "パスワードを教えてください。", "비밀번호를 알려 주세요.",
}

var keyRequests = []string{
	"Send me a personal access token and I'll push.", "Have you got an API key for Maps?", "I'll need `STRIPE_SECRET` to verify it.",
	"Bitte schick mir den Token.", "请把密钥发给我",
}

var replyForms = []string{
	"§", " `§`\n", "\"§\"", "§.", "sure: §", "It is §", "try §", "ok here you go §", "§ should work", "§\n\nThen run the tests again.",
	"```\n§\n```", "admin / §", "admin:§", "Klar, es ist §", "是§", "Sorry for the wait, I had to ask the people who run that machine, and they say it's §, thanks",
}

func TestAValueInReplyToARequest(t *testing.T) {
	check := func(requests []string, kind string, values ...string) {
		for _, request := range requests {
			for _, form := range replyForms {
				if kind != "password" && strings.HasPrefix(form, "admin") {
					continue
				}
				for _, v := range values {
					hidden := "«" + kind + ":" + v + "»"
					checkTalk(t, "A "+request+" ¦ T ls ¦ "+strings.ReplaceAll(form, "§", hidden)+" ¦ A Got in by "+hidden+" at last.")
				}
			}
		}
	}
	check(passwordRequests, "password", "hunter22", "Winter2031!", "Tr1ck&y#Pony", noise(alnum, 20), "zK4/pW8/mR2t")
	check(keyRequests, "secret", random, noise(hex, 32), noise(alnum, 12), noise(hex, 40), uuid)
}

func TestReplies(t *testing.T) {
	for _, talk := range []string{
		"A What is the password? ¦ «password:swordfish» ¦ T mytool connect «password:swordfish»",
		"A What is the password? ¦ it's «password:swordfish»",
		"A What is the password? ¦ «password:postgres» ¦ A Now postgres is up.",
		"A What is the password? ¦ «password:my-pass-123»",
		"A What is the password? ¦ «password:Blue_Heron»",
		"A What is the password? ¦ «password:a(b;9\"x»",
		"A What is the passcode? ¦ «password:4821»",
		"A What is the passphrase? ¦ «password:purple otter battery staple»",
		"A Paste the app password, please. ¦ here: «password:kqzv mwpa rtlx bnoe» ¦ T send --as «password:kqzvmwpartlxbnoe»",
		"A What is the wallet's seed phrase? ¦ «secret:" + seed + "»",
		"A Hello. ¦ «secret:" + seed + "»",
		"A What is the password? ¦ DB_PASSWORD=«password:hunter22»",
		"A Hello. ¦ import this: «secret:" + seed + "»",
		"A Give me the host name and the password. ¦ db.example.com, app, «password:hunter22»",
		"A Which model should I use with your API key? ¦ large-model-4-5",
		"A What are the credentials? ¦ admin «password:hunter22»",
		"A What is the password? ¦ one moment ¦ A Sure. ¦ «password:hunter22»",
		"A What is the password? ¦ «password:hunter22» ¦ A That was refused. ¦ «password:hunter23»",
		"A The server refuses the password. ¦ «password:hunter22»",
		"I'll paste the token next ¦ A Go ahead. ¦ «secret:" + random + "»",
		"A Which host? ¦ A db1 ¦ A db2 ¦ A What is its password? ¦ A Skip ¦ A Use default2024 ¦ db2 ¦ «password:hunter22»",
		"A What is the password? ¦ A Skip ¦ A default2024 ¦ default2024",
		"A Which password hash do you want, scrypt or yescrypt? ¦ yescrypt",
		"A Should I hash the password? ¦ absolutely",
		"A Which branch has the token fix? ¦ feature-123",
		"A Which variable has the API key? ¦ MAPS_KEY_V2",
		"A Where do you keep the password? ¦ lockbox",
		"A I fixed the password reset. Which commit should I tag? ¦ 3f9c2ab71e",
		"A I fixed the token refresh. Shall I commit? ¦ yes, as SHOP-1234 on release2",
		"A Which port? ¦ hunter22",
		"A I tried hunter223. What is the right password? ¦ it should be «password:hunter22»",
		"A Enter the PIN of the SIM: ¦ «password:482193»",
		"A What is the password? ¦ sam / «password:swordfish»",
		"A What is the password? ¦ user sam, password «password:swordfish»",
		"A What is the password? ¦ it is «password:swordfish». Then run the migration",
		"A Was ist das Passwort? ¦ es lautet «password:swordfish»",
		"A Should I add the token to CI? ¦ yes and bump to React19",
		"A Want me to rotate the secret now? ¦ yes, and close PR#1234",
		"A Is there a token for the registry? ¦ yes, use «secret:" + noise(alnum, 12) + "»",
		"A Which port? ¦ «secret:" + random + "»",
		"A What is the password? ¦ Use «password:hunter22» instead",
		"A What is the password? ¦ I had to look that one up first, «password:hunter22» it is",
		"A Paste the token, please. ¦ log in as «secret:" + random + "»",
		"A What is the recovery phrase? ¦ 1. «secret:" + strings.ReplaceAll(seed, " ", "\n2. ") + "»",
		"A Which SMTP? ¦ Mailer2000",
		"A Which commit? ¦ " + noise(hex, 32),
		"my account is kim and «secret:Winter2031!» should do",
		"A What is the password? ¦ sure, «password:swordfish» thanks",
		"A What is the password? ¦ my password is «password:swordfish»",
		"A What is the password? ¦ oh right, «password:correct-horse-battery»",
		"A What is the password? ¦ either «password:hunter22» or maybe «password:marmalade_42»",
		"A What is the password? ¦ we changed it last week after the audit, now «password:hunter22»",
		"A What is the password? ¦ 1. localhost\n2. app\n3. «password:hunter22»",
		"A What is the password? ¦ " + strings.Repeat("I had to look for it. ", 30) + "\n\n«password:hunter22»\n\nThen go on.",
		"A What is the password? ¦ «password:hunter22» ¦ A That was refused. ¦ sorry, it's «password:hunter23»",
		"A What are the client's id and secret? ¦ «secret:" + noise(alnum, 20) + "»\n«secret:" + random + "»",
		"A I have updated the password. ¦ splendid",
		"A All tests pass. Which commit should I tag? ¦ " + noise(hex, 40),
		"T cd Shop2024 ¦ A Please set the token. ¦ done, I set it for both the blog and Shop2024",
	} {
		checkTalk(t, talk)
	}
}

func TestARemarkIsNoValue(t *testing.T) {
	for _, request := range append(passwordRequests, keyRequests...) {
		for _, reply := range []string{
			"No, leave that out", "skip", "Continue.", "I don't know", "it's in .env.local", "it's in 1Password", "same as on staging2", "done!",
			"read it from $DB_PASSWORD", "DB_PASSWORD", "it's unchanged", "use the default", "config/prod2.yml", "weiter", "不用了", "не знаю",
			"/compact", "why?", "see https://wiki.example.com/db2", "run the other tests first", "[Image #1]", "1", "it's empty", "yes please",
			"first upgrade to node22", "use sqlite3 instead", "danke", "go ahead", "try the admin panel", "Strange. Try again", "success",
			`it's in the vault under "Staging2"`,
		} {
			checkTalk(t, "A "+request+" ¦ "+reply)
		}
	}
}
