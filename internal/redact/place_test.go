package redact

import (
	"strings"
	"testing"
)

const seed = "orbit canvas maple tunnel frost gadget velvet ribbon oyster punch silk walnut"

func TestSecretsInCommands(t *testing.T) {
	for _, form := range []string{
		"export PGPASSWORD=§ && psql -h db -p 5432", "docker run -e MYSQL_ROOT_PASSWORD=§ -p 3306:3306 mysql", `docker run -e "DB_PASS=§" shop`,
		"docker build --build-arg NPM_TOKEN=§ .", `psql "host=db user=app password=§ dbname=shop"`, "psql postgresql://app:§@db/shop -c 'select 1'",
		`psql -c "ALTER USER app PASSWORD '§'"`, "docker exec db mysql -P 3306 -uroot -p§ -e 'show tables'", "mysql --password=§", "zip -P § a.zip", "mysqladmin -u root password §",
		`curl -H "X-Api-Key: §" example.com`, `curl -H 'PRIVATE-TOKEN: §' example.com`, `curl -d 'user=sam&password=§' example.com`, "curl -su sam:§ example.com",
		`curl -d "{\"password\":\"§\"}" example.com`, "curl -F password=§ example.com", "wget --http-password=§ example.com",
		"gh secret set DEPLOY -b §", `gh secret set DEPLOY --repo sam/shop --body "§"`, "gh auth login --with-token <<< §", "echo § | gh auth login --with-token",
		`printf '%s' '§' | npx wrangler secret put MAPS`, `echo -n "§" | gcloud secrets create db --data-file=-`, "echo §|docker secret create db -",
		"kubectl create secret generic db --from-literal=user=app --from-literal=app=§", "kubectl create secret generic db \\\n  --from-literal=pw='§'",
		"kubectl create secret docker-registry hub --docker-password=§", "kubectl --token=§ get pods", "helm install db x --set auth.rootPassword=§,a=b",
		"aws secretsmanager create-secret --name db --secret-string §", "aws ssm put-parameter --name /db --value § --type SecureString",
		"az keyvault secret set --name db --value §", "vault kv put kv/db user=app main=§", "vault login §", "fly secrets set MAPS=§",
		"sudo -S make <<< '§'", "ssh-keygen -t ed25519 -N '§' -f id", "SSHPASS=§ sshpass -e ssh -p 2222 host", "plink -pw § host", "redis-cli AUTH §",
		"echo '§' | vercel env add MAPS production", "echo -n 'sam:§' | base64", "sam:§ should work for the login",
		"rabbitmqctl add_user app §", "lftp -u sam,§ host", "xfreerdp /u:sam /p:§ /v:host", "http -a sam:§ example.com", "wpa_passphrase Home §",
		"openssl enc -d -k § -in a.enc", `$env:DB_PASSWORD = "§"`, "terraform apply -var 'db_password=§'", "java -Dspring.datasource.password=§ -jar a.jar",
		"security unlock-keychain -p § login.keychain", "ansible-playbook -e ansible_become_pass=§", "wandb login §",
		// Browser tests
		`await Page.GetByLabel("Contraseña").FillAsync("§");`, "page.fill('[name=password]', `§`)", `When I enter "§" in the password field`,
		`await page.locator('input[type="password"]').fill("§");`, `cy.get('[name=password]')` + "\n" + `  .type('§', { log: false })`,
		`driver.find_element(By.ID, "pwd").send_keys("§")`, `fill_in "Password", with: "§"`, `await user.type(passwordInput, '§')`,
		`fireEvent.change(passwordField, { target: { value: '§' } })`, `agent-browser fill "#password" "§"`, `page.fill("#login-pass", "§")`,
		// A user and a password
		"sign in as kim using § and open the cart", "You can log in with kim and §.", "try kim / § to sign in", "Use the account kim and § for the login",
		"melde dich mit kim und § an", "inicia sesión como kim con §", "用 kim 和 § 登录", "I logged in as kim@example with §",
		"creds admin §", "login as kim, §", "admin / § gets you in", "use § to log in", "зайди под admin с §",
		// Cookies
		"Cookie: theme=dark; shop_sid=§; lang=de", `curl --cookie "a=1;PHPSESSID=§" example.com`, "curl -b 'a=1; id=§' example.com", "Set-Cookie: s=§; Path=/; HttpOnly",
		"tz=UTC; connect.sid=§",
	} {
		for _, s := range []string{"hunter22", "Winter2031!", noise(alnum, 24), noise(hex, 32)} {
			said := []Said{{By: Tool, Text: strings.ReplaceAll(form, "§", s)}, {Text: "Was " + s + " right?"}}
			got := Conversation(said, "")
			unmark := strings.NewReplacer(password.marker(), "§", secret.marker(), "§").Replace
			if a, b := got[0].Mask(0, len(said[0].Text)), got[1].Mask(0, len(said[1].Text)); unmark(a) != form || unmark(b) != "Was § right?" {
				t.Errorf("%q with %q became %q, and then %q", form, s, a, b)
			}
		}
	}
}

func TestSecretsInOtherPlaces(t *testing.T) {
	for _, c := range []string{
		"page.fill('#password', '«password:swordfish»')", "getByLabel('Password').fill('«password:two words»')",
		"type «password:Winter2031!» into the password field", "fill the password field with «password:Winter2031!»",
		"curl -u «secret:" + random + "»: example.com",
		"The app password for the mailbox is «password:kqzv mwpa rtlx bnoe» and the port is 587",
		"MAIL_PASSWORD=«password:abcd efgh ijkl mnop»\nPORT=587", "App-Passwort: «password:kqzv mwpa rtlx bnoe»", "EMAIL_PASS='«password:kqzv mwpa rtlx bnoe»'",
		"auth: { user: 'kim', pass: '«password:kqzv mwpa rtlx bnoe»' }", "application password «password:aB3d Xk9q 7TTu mmZ2 p0Lw Hh4s» for the blog",
		"«password:kqzv mwpa rtlx bnoe» is the app password", "use app password «password:wade lomi rupa teno» for mail",
		"smtp.login(user, '«password:kqzv mwpa rtlx bnoe»')", "«secret:" + seed + "» is my seed phrase", "ETH_RPC_URL=https://node.example.com/«key:" + random + "»",
		"MAIL_PASS=[redacted:password] «password:mwpa rtlx bnoe»", "seed phrase: «secret:" + strings.ReplaceAll(seed, " ", ", ") + "»",
		"WALLET_SEED=«secret:" + seed + "»", "Wallet.fromPhrase('«secret:" + seed + " " + seed + "»')", "助记词：«secret:" + seed + "»",
		"My recovery phrase is «secret:" + seed + "». Is it valid?", "mnemonic:\n1. «secret:" + strings.ReplaceAll(seed, " ", "\n2. ") + "»\n\nthanks",
		"wss://node.example.com/ws/v3/«key:" + noise(hex, 32) + "»", "https://rpc.example.com/eth/«key:" + noise(hex, 64) + "»",
		"https://blue-sky.quiknode.pro/«key:" + noise(hex, 40) + "»/", "rates.example.com/v6/«key:" + noise(hex, 24) + "»/latest/EUR",
		"https://example.com/trigger/door/with/key/«key:" + noise(alnum, 22) + "»",
		"«key:acme_live_" + noise(alnum, 40) + "»", "«key:re_" + noise(alnum, 8) + "_" + noise(alnum, 24) + "»", "is «key:npg_" + noise(alnum, 12) + "» ok",
		"for gmail I got this: «password:kqzv mwpa rtlx bnoe»", "which address has \"«secret:" + seed + "»\"?", "deploy -t «secret:" + random + "»",
		"example.com/weather?q=Oslo&appid=«secret:" + noise(hex, 32) + "»", "example.com/maps?key=«secret:" + uuid + "»",
		"getByTestId('password').fill(`«password:swordfish»`)", "the PIN is «password:482193»", "p/w: «password:hunter22»",
		`getConnection(url, "root", "«password:hunter22»")`, "export MAPS=«secret:" + random + "»", `sign(payload, "«secret:` + random + `»")`,
		"«secret:" + noise(alnum, 18) + "/" + noise(alnum, 21) + "» goes with it",
		"NEO4J_AUTH=neo4j/«password:swordfish»", "cd «home:/home/kim»", "The page is in «home:/home/kim»/shop", "the route is in «home:/home/feed»/app/routes.ts",
	} {
		checkCase(t, c)
	}
}

func TestOrdinaryCommandsAndCodeStay(t *testing.T) {
	for _, text := range []string{
		`grep -rn "password" src/`, `grep "token=" a.log | head -20`, `rg 'api_key|secret' -g '*.ts'`, "sed -n 's/^password=//p'", `grep -r "password:" . --include=*.yml`,
		"export GH_TOKEN=$(gh auth token)", "docker run -e DB_PASSWORD -u 1000 -p 5432:5432 db", "psql -U app -p 5432 shop2024", "git push -u origin feature2 && mkdir -p build2",
		"kubectl get secret db -o jsonpath='{.data.password}' | base64 -d", "kubectl create secret tls web-v2 --key tls.key --cert tls2.crt", "gh secret set MAPS < key.txt",
		`gh secret set MAPS --body "$MAPS"`, "git checkout -b fix/token-refresh2", `git commit -m "fix: token refresh (#1234)"`, "openssl req -new -keyout key2.pem",
		"docker build --secret id=npm,src=.npmrc .", "echo hello | grep root /etc/passwd", "ssh-keygen -N '' -f id", "curl -u \"$USER:$PASS\" example.com",
		"zip -r a.zip My-Project", "find . -name mysql -print", `docker start mongo; ask -p "hello there"`, "DB_PASSWORD=[redacted:password] make lint test",
		"kubectl describe secret shop2024", "kubectl create secret generic db2creds --from-file=a.txt", "pytest test_password.py::test_reset2",
		`"forgotPassword": "Forgot password?"`, `"password": "Password"`, "password: form.value", "password: DataTypes.STRING,", "password: !secret db_password", "Password: (none)",
		"render pass: shadowMap2D", "wallet shows zero balance after user sends funds even when chain state looks fine again", "app.get('/home/club', h)",
		"password = base64.b64decode(rest)", "const getToken = (password, a) => b", "docker login -p <token-1>", "forgot-password --client-id " + random,
		"arn:aws:secretsmanager:eu-west-1:1:secret:Shop2-a1b2c3", "--generate-secret --refresh-token-validity 10",
		"src/auth/password2.test.ts", "go test -run TestTokenV2 ./auth/...", "Cookie: theme=dark; lang=en-US",
		"Checks pass: 14/14", "all pass: 100%", "second pass: O(n*log(n))", "third pass: 250ms", "Lint pass: ✅", "one more pass: step-2b", "token: 12k/200k",
		"password: yup.string().min(12).required()", "password = models.CharField(max_length=128)", "secret: randomBytes(32).toString('hex')",
		"password = Column(String(128))", "password: Joi.string().min(6),", `{"password": "string"}`, "Auth{Password: pass}",
		"page.fill('#password', user.password)", "page.fill('#email', 'kim'); page.click('#password')", "log in with Auth0Provider", "use OAuth2Client to log in",
		"tests pass, next step adds more code", "token: '#ff8800'", "API_KEY=sk-xxx", "Client(authkey=authkey)", "password: self.stored_value,",
		"**token**: none, and `--password` overrides it", `the token notes (D:\Temp\Shop\` + uuid + `\Notes2)`, "grep 'vite@5.*Ready'",
		`password: "Password must have 8 characters"`, "password: 'required|min:8'", "echo aHVudGVyMjI= | base64 -d", "`/home/club` is the first screen",
		"the password must have some more", "seed the tables with the rows that you find there for all the users now",
		"seed: users, orders, items, carts, prices, stock, shops, towns, taxes, notes, files, logs",
		"https://api.example.com/v2/orders/" + random, "https://github.com/sam/hooks/commit/" + noise(hex, 40), "cache/v2/" + noise(hex, 32),
		"https://docs.example.com/document/d/" + random + "/edit", "re_compile_pattern_for_all_the_names", "re_" + noise(alnum, 14), "npg_connection_pool",
		`"password": "Mot de passe"`, `"password": "密码"`, `pad_token = "<|endoftext|>"`, "design token: color-primary-500", "Token: ERC-20",
		"kubectl create secret docker-registry regcred2", "Authorization Token Grant", "LED_PIN=13", "pin to 20240115", "a hidden PIN → `unreadable`",
		"the request id is " + random, "FOLDER_ID=" + random, "h1:" + noise(alnum, 43) + "=", "MIIB\n" + noise(alnum, 64), "pay 0x" + noise(hex+"ABCDEF", 40),
		"mint " + noise("123456789ABCDEFGHJKabcdefghijk", 44),
		"pk_live_" + random, "toolu_" + noise(alnum, 24), "GET /home/dashboard", "it redirects to /home/club", "href=\"/home/club/42\"", "open /home/settings/profile",
	} {
		checkCase(t, text)
	}
}

// A pattern is compiled when its trigger first turns up, which must not be when it first fails to.
func TestEveryTriggerAlone(t *testing.T) {
	for _, r := range allRules() {
		checkCase(t, "a "+r.trigger+" ")
	}
}
