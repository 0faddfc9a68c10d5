package redact

import (
	"strings"
	"testing"
)

// In these forms the secret stands at "§". Each is tried with secrets of several shapes.
var passwordForms = []string{
	// Prose
	"the password for the test box is §", "Sign in with password § and tell me what you see.", "my password's §",
	"I changed the root password to §.", "The Wi-Fi password is now §, by the way", "password for sam on db2: §",
	"Password (staging): §", "the password was \"§\" until today", "the admin password is `§`", "password - §",
	"password -> §", "password → §", "Use § as the password.", "§ is the root password", "user sam, password §",
	"user: sam pass: §", "sam's pw is §", "pwd: §", "The passphrase of that key is §", "the password should be §",
	"credentials: admin / §", "creds are admin:§", "login: admin/§", "log in as admin / §", "**Password** §",
	"The password I set for the replica is **§**.", "password is: §", "the db pass is §", "I use § for the password",
	"The password, in case you need it, is §", "user/password: sam / §", "is the password §?",
	// Names with more after the secret word
	"DB_PASSWORD_REPLICA=§", "export PASSWORD_FOR_REPORTS='§'", "passwordStaging: §", "db.password.eu = §",
	"SMTP_PASS_MAIN=§", `"password_prod": "§"`, "MYSQL_PWD=§", "DBPASS=§", "password2=§", "$dbPasswordEu = '§';",
	// Two lines
	"Password:\n§", "Password:\n\n§\n\nDoes it work?", "Password\n§", "The password is:\n```\n§\n```", "password:\r\n  §\r\n",
	"Here is the password:\n```text\n§\n```", "### Password\n`§`", "- name: SMTP_PASSWORD\n  value: §",
	`{"name": "DB_PASSWORD", "value": "§"}`, "{\n  \"key\": \"password\",\n  \"value\": \"§\"\n}", "password = \\\n  '§'",
	"variable \"db_password\" {\n  default = \"§\"\n}", "password: >-\n  §", "Password for sam:\n§",
	// Markup and code
	"<Password>§</Password>", "<db:password>§</db:password>", "<password>\n  §\n</password>", `<add key="Password" value="§" />`,
	`<property name="password">§</property>`, "<key>Password</key>\n<string>§</string>", "<name>db.password</name><value>§</value>",
	`define( "DB_PASSWORD", "§" );`, `os.getenv("DB_PASSWORD", "§")`, `props.put("password", "§");`, `user.setPassword("§")`,
	"process.env.DB_PASSWORD || '§'", "ENV DB_PASSWORD §", "setx DB_PASSWORD §", "set -x PGPASSWORD §", `#define WIFI_PASSWORD "§"`,
	"machine example.com login sam password §", "requirepass §", `const char* password = "§";`, `(:password "§")`,
	`login("sam", "§")`, `get(url, auth=("sam", "§"))`, `ConvertTo-SecureString "§" -AsPlainText`,
	// Commands
	"mysqldump -h db -uroot -p§ shop", "mariadb -u root -p'§'", "mysql -u root \\\n  -p§", "sshpass -p '§' scp a host:", "sshpass -p§ ssh host",
	"podman login quay.io -u sam -p §", "az login --service-principal -p §", "mongosh -u sam -p § shop", "redis-cli -h cache -a § ping",
	"sqlcmd -S db -U sa -P §", "ldapsearch -D cn=admin -w §", "unzip -P § a.zip", "7z x -p§ a.7z", "smbclient //nas/a -U sam%§",
	"keytool -list -storepass §", "openssl rsa -passin pass:§", "htpasswd -b .htpasswd sam §", "curl --user=sam:§ example.com",
	"echo '§' | sudo -S make", "echo § | docker login -u sam --password-stdin", `echo "sam:§" | chpasswd`, "mytool -u sam -p §",
	"New-User -Password §", "wp config set DB_PASSWORD §", "gh secret set DB_PASSWORD --body §", "nmcli dev wifi connect Home password §",
	// SQL and addresses
	"ALTER ROLE app ENCRYPTED PASSWORD '§';", "alter user app with password '§';", "CREATE USER 'app'@'%' IDENTIFIED BY '§';",
	"alter user app identified with mysql_native_password by '§';", "CREATE USER app IDENTIFIED BY §;", "CREATE LOGIN app WITH PASSWORD = N'§';",
	"SET PASSWORD FOR 'app'@'localhost' = '§';", "SET PASSWORD = PASSWORD('§');", "INSERT INTO users (name, password) VALUES ('sam', '§');",
	"root:§@unix(/run/mysqld.sock)/shop", "DSN=app:§@tcp(db)/shop", "app:§@db:5432/shop", "sqlplus app/§@orders", "db:5432:shop:app:§",
	// Tables
	"| Password | § |", "|password|§|", "| **DB password** | `§` | staging |", "Password\t§", "│ password │ § │",
	"| User | Password |\n|---|---|\n| sam | § |\n| kim | § |", " name | password\n------+---------\n sam  | §\n", "user,password,role\nsam,§,admin",
	"user\tpassword\nsam\t§",
	// Other languages
	"Das Passwort für die Datenbank ist §", "Kennwort: §", "DB_PASSWORT=§", "la contraseña es §", "Contraseña del servidor: §", "mot de passe : §",
	"le mot de passe est §", "a senha é §", "la password è §", "wachtwoord: §", "hasło: §", "Şifre: §", "Пароль от базы: §", "с паролем §", "ПАРОЛЬ=§",
	"数据库密码是§，请连接", "密碼為 §", "パスワードは§です", "パスワード：「§」", "비밀번호는 § 입니다", "비밀번호: §", "mật khẩu là §", "كلمة المرور: §",
}

var keyForms = []string{
	"here's my api key §", "my Maps key is §", "API key for the weather service: §", "Use this token §", "Try again with the token `§`.",
	"The client secret that they sent me is §", "Here is the API key.\n\n§", "new key: §", "§ is my API key", "api key (read only) §",
	"API_KEY_MAPS=§", "TOKEN_GITEA=§", "SECRET_KEY_BASE=§", "apiKeyMaps: '§'", "API_KEYS=§", "SECRET_V2=§", "Token:\n§", "TOKEN=Bearer §",
	"aws configure set aws_session_token §", "npm config set //example.com/:_authToken §", "ngrok config add-authtoken §", "<apiKey>§</apiKey>",
	`headers.set("X-Api-Key", "§")`, "| API key | § |", "| Service | Token |\n|:--|:--|\n| maps | § |", "API-Schlüssel: §", "clave de API: §",
	"clé API : §", "токен бота: §", "вот ключ §", "我的密钥是§", "APIキー: §", "API 키는 §",
}

func TestNamedSecrets(t *testing.T) {
	check := func(forms []string, secrets ...string) {
		for _, form := range forms {
			for _, s := range secrets {
				got := String(strings.ReplaceAll(form, "§", s), "")
				unmarked := strings.NewReplacer(password.marker(), "§", secret.marker(), "§").Replace(got)
				if unmarked != form {
					t.Errorf("%q with %q became %q", form, s, got)
				}
			}
		}
	}
	generated := []string{noise(alnum, 20), noise(alnum, 43), noise(hex, 32), noise(alnum, 12) + "-_" + noise(alnum, 11)}
	check(keyForms, generated...)
	check(passwordForms, append(generated, "hunter22", "Winter2031!", "Tr1ck&y#Pony", "s3cr3t-Pa55", "p@ssW0rd9")...)
}

// Where syntax leaves no doubt, an ordinary word is a password too.
func TestPlainPasswords(t *testing.T) {
	for _, form := range []string{
		"DB_PASSWORD_LOCAL=§", "Password:\n§", "- name: DB_PASSWORD\n  value: §", "<password>§</password>", "define('DB_PASSWORD', '§');",
		"mysql -p§ shop", "sshpass -p § ssh host", "docker login -p §", "WITH PASSWORD '§'", "IDENTIFIED BY '§'", "alter user app identified by '§'", "app:§@tcp(db)/shop",
		"| Password | `§` |", "| User | Password |\n|-|-|\n| sam | § |", "Passwort: §", "密码：§", "the password is '§'",
	} {
		checkCase(t, strings.ReplaceAll(form, "§", "«password:swordfish»"))
	}
}

func TestTalkOfSecretsStays(t *testing.T) {
	for _, text := range []string{
		"The password is stored in the vault", "The password is hashed with argon2id.", "the password is base64-encoded",
		"Reset the password for user123", "The password must be 12-64 characters", "the password check in auth.py:120 is wrong",
		"The token is valid for 3600s", "The token is refreshed by refreshAccessTokenV2IfNeeded", "the API key is in config/prod2.env",
		"The key is 256-bit", "the secret is named db-creds-v2", "I fixed the token bug in 3f9c2ab71e", "token id " + random,
		"I fixed the password bug in " + noise(hex, 40), "The token expired at 2031-03-01T10:20:30Z", "the key of session " + uuid,
		"PASSWORD_MIN_LENGTH=12", "TOKEN_LIMIT=4096", "SECRET_BACKEND=vault", "API_KEY_HEADER=X-Api-Key", "PASSWORD_HASHER=argon2id",
		"password:\n  secretKeyRef:\n    name: db", "if not password:\n    return", "Password:\nSorry, try again.",
		"- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:", "login <user> <password>", `["password", "username"]`, `t("password", "Password")`,
		"mysql -u root -p shop", "mysql -u root -p", "docker run --name mysql -p3306:3306", "docker run -u 1000 -p 8080:80 shop", "mkdir -p build2",
		"ssh -p 2222 host", "git log -p 3f9c2ab", "docker login -u sam -p $TOKEN", "mysql -p<password>", "echo $TOKEN | docker login --password-stdin",
		"Each row is identified by 'id'", "node:20-slim@sha256:" + noise(hex, 64), "npm:left-pad2@latest", "login/step2",
		"| Password | required |", "| password | varchar(255) |", "| Field | Type |\n|-|-|\n| password | text |\n| email | citext |",
		"| Token | Meaning |\n|-|-|\n| IDENT | a name |", "name, password, email\nand the rest, as, before",
		"Das Passwort ist falsch", "la contraseña es incorrecta", "密码错误，请重试", "密码使用 bcrypt 加密", "Пароль хранится в vault",
		"Authorization: Basic base64(user:token)", "postgres://app:REDACTED@db",
		"monkey " + noise(alnum, 24), "All 120 tests pass on node20x", "the --password flag takes a value", "If `--token` gets no value",
	} {
		checkCase(t, text)
	}
}
