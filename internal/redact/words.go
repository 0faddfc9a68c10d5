package redact

// The words by which a secret is named or asked for, in every language at once. All are in lower case.

import "strings"

// passwordWords can mean nothing but a password.
var passwordWords = strings.Split("password|passwd|passphrase|pass phrase|passcode|pin code|your pin|p/w|securestring|"+
	"passwort|passwörter|kennwort|wachtwoord|passord|passordet|adgangskode|lösenord|salasana|mot de passe|contraseña|contrasena|senha|"+
	"hasło|haslo|heslo|jelszó|jelszava|jelszavá|lozinka|şifre|kata sandi|mật khẩu|парол|κωδικ|סיסמ|"+
	"كلمة المرور|كلمة السر|رمز عبور|पासवर्ड|รหัสผ่าน|密码|密碼|口令|パスワード|暗証番号|비밀번호|비번|암호", "|")

// secretWords make a name worth a look. One that is not ASCII can be a stem, and a very short one is given with
// what may follow it.
var secretWords = [...]struct {
	hint  hint
	words []string
}{
	{passwordHint, passwordWords},
	{tokenHint, strings.Split("token|secret|access code|backup code|recovery code|pass|pwd|pw |pw:|pw=|pw_|pw*|pw`|pw\"|pw'|"+
		"pin |pin:|pin?|pin.|mdp|parola|clave|jeton|secreto|segredo|токен|секрет|密钥|秘钥|密鑰|金鑰|令牌|トークン|シークレット|토큰", "|")},
	{weakHint, strings.Split("key|auth|authorization|sig|signature|cookie|pat|salt|schlüssel|clé|chave|chiave|sleutel|klucz|anahtar|ключ|キー|키", "|")},
	{loginHint, strings.Split("login|log in|log into|logged in|logging in|log on|sign in|sign into|signed in|signin|authenticate|connect as|"+
		"ssh in|get in with|unlock|test account|test user|credential|creds|zugangsdaten|anmelden|anmeldung|melde dich|einloggen|logge dich|"+
		"sesión|credenciales|credenciais|connecte|connecter|identifiants|entrar|entra|accedi|войти|войди|зайди|логин|登录|登入|ログイン|로그인", "|")},
	{phraseHint, strings.Split("gmail|smtp|mnemonic|seed|phrase|wallet|seed words|recovery words|backup words|12 words|twelve words|24 words|"+
		"frase|semilla|wiederherstellungsphrase|фраз|мнемони|助记词|助記詞|フレーズ|ニーモニック|니모닉|시드", "|")},
}

// requestWords start a word that asks for something.
var requestWords = strings.Split("what|which|paste|provide|supply|send|share|give|tell|enter|type|need|require|"+
	"you have|have you|n't have|not have|know|please|drop|wat is|jakie|podaj|vad är|hva er|mi a |nedir|serve |pasa|waiting|wie lautet|was ist|welche|brauch|benötig|gib |geben|schick|nenn|bitte|hast du|haben sie|cuál|qué |necesit|pega|"+
	"dame|dime|proporciona|tienes|favor|quel|besoin|donne|colle|fourni|plaît|qual|precis|cole |envi|inform|bisogno|incolla|"+
	"как|нуж|пришл|введ|укаж|встав|什么|多少|请|請|需要|教え|何|ください|必要|무엇|뭐|주세요|필요", "|")

// aboutWords, before a name, ask about the secret and not for it: "Which file has the password?"
var aboutWords = strings.Fields("where how why name file variable branch algorithm column field library hash format model")

// remarks are what one says, in a word, in place of giving a password.
var remarks = strings.Fields(`skip cancel stop abort quit exit later wait done ready continue proceed next retry again ignore nevermind
	whatever dunno unsure forgot forgotten lost nope nothing never blank wrong correct fine good great cool thanks default random generate
	reset check look find read ask help guess use leave keep remove commit push merge both either neither private passwordless vault
	1password keychain bitwarden lastpass keepass env environment config local staging production prod above before undo status explain
	revert deploy build rebuild restart resume test fix run show list try perfect awesome alright somewhere confidential secret ahead
	decide lets implement plan complete unchanged same anything pick choose create change update none weiter fertig nein egal abbrechen
	listo sigue continuar omitir pronto continua pular annuler passe fait hello success error timeout`)

// adjectiveEndings mark the English words that say what a password is like, or where: "incorrect", "visible", "stolen".
var adjectiveEndings = strings.Fields(`ble ive cal nal ial ual ent ant ous ful less ary ory ic ure ate ete rect fect ique lex ple ong onger orter
	aker only empty safe own ken sen ten ven len text code crypt where side below enough`)

// courtesies can stand around a value, and say nothing else.
var courtesies = strings.Fields(`yes yeah yep ok okay sure oh ah oops sorry lol thanks thx please pls here you go it it's its is that's
	just try then now i think the my password pw das passwort la contraseña a senha пароль ja klar es ist lautet danke bitte oui c'est
	voilà merci sí claro gracias sim é obrigado да вот это спасибо`)

// stockPasswords are too often said for other reasons to be hidden wherever they stand.
var stockPasswords = strings.Fields("password secret postgres changeme administrator docker ubuntu 123456")

// pageNames, less a final "s", follow "/home/" in an app's routes, and are nobody's name.
var pageNames = strings.Fields(`feed dashboard index page setting profile account overview timeline inbox message notification chat
	search explore discover activity new about contact welcome login detail list post order cart tab favorite trending following library
	task project report calendar wallet upload storie reel video event friend recent saved product`)

// routeWords start a word that speaks of an app's routes.
var routeWords = strings.Split("route|redirect|navigat|href|url|endpoint|page|screen|tab |visit|goto|go to|goes to|link|land|render|"+
	"after login|app.|get(|fetch(|get /|post /|ruta|rota|маршрут|路由|跳转|页面", "|")
