import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findSecrets, maskSecrets, SECRET_MASK } from "./secrets.ts";
import { redact } from "./shield.ts";

const NOISE = ["q7Zk", "3Vx9", "Lm2R", "b8Tw", "Yc4N", "h6Jd", "P1sF", "g5Ke", "W0uA"].join("");
const SHORT = ["hunt", "er2"].join("");
const marker = (edge: string) => `-----${edge} RSA PRIVATE ${"KEY"}-----`;

/** Files, where `§` stands for a secret. */
type Sample = readonly [path: string, text: string];

/** Asserts that masking replaces each `§`, and nothing else. */
function check([path, text]: Sample, secret = ""): void {
  const planted = text.replaceAll("§", () => secret);
  const masked = maskSecrets(planted, path);
  assert.equal(masked.text, text.replaceAll("§", SECRET_MASK), planted);
  assert.equal(masked.secrets.length > 0, text.includes("§"), planted);
  assert.deepEqual(findSecrets(redact(masked.text)), [], planted);
}

const PASSWORDS: Sample[] = [
  ["a.ts", 'connect("postgres://app:§@db:5432/app")'],
  ["a.py", "URL = 'mongodb+srv://root:§@cluster0.test/x'"],
  [".env.example", "CACHE=redis://:§@localhost\r\n"],
  ["a.go", 'sql.Open("mysql", "root:§@tcp(db)/app")'],
  ["a.cs", 'var c = "Server=db;User Id=sa;Password=§;Encrypt=true";'],
  ["a.java", '"jdbc:mysql://db/x?user=a&password=§&ssl=true"'],
  ["a.py", 'def connect(host, password: str = "§"): ...'],
  ["a.py", "def connect(db_password: Optional[str] = '§', port=1): ..."],
  ["a.ts", 'function login(password: string | undefined = "§") {}'],
  ["a.go", 'var adminPassword string = "§"'],
  ["a.go", 'dbPass := "§"'],
  ["a.py", 'os.environ.get("DB_PASSWORD", "§")'],
  ["a.py", 'config["PASSWORD"] = "§"'],
  ["a.ts", 'process.env.DB_PASSWORD ?? "§"'],
  ["a.java", 'source.setPassword("§");'],
  ["a.ts", "/** Logs in. The default password is §. */"],
  ["a.ts", "/**\n * The password for the admin user is `§`.\n */"],
  ["a.go", "// Login uses password: §"],
  ["a.py", 'def f():\n    """Connects.\n\n    Use password=§ here.\n    """'],
  ["a.py", 'def f():\n    """Log in as admin with password §."""'],
  ["package.json", '{"db": "migrate --password=§ up", "b": "PGPASSWORD=§ psql", "c": "x --password \\"§\\""}'],
  ["run.sh", "mysql -u root -p§ app\ncurl -s -u me:§ localhost\ntool --db-password § go"],
  ["run.sh", 'curl -H "Authorization: Bearer §" localhost'],
  ["compose.yml", "environment:\n  - DB_PASSWORD=§\n  - B=${DB_PASSWORD:-§}\npassword: § # old"],
  ["pod.yaml", "- name: DB_PASSWORD\n  value: §"],
  ["Dockerfile", "ENV DB_PASSWORD §\nARG ROOT_PASSWORD=§"],
  ["app.ini", "\ufeffpassword = §"],
  ["app.properties", "spring.datasource.password=§"],
  ["a.py", 'def f(pwd="§", secret="§"): get(url, auth=("me", "§"))'],
  ["a.json", '["--password", "§"]'],
  ["a.go", "// The password is\n// §"],
  ["pom.xml", "<password>§</password>"],
  ["a.go", 'var jwtSecret = []byte("§")'],
  ["a.go", 'flag.String("password", "§", "Help")\nflags.StringVarP(&p, "db-password", "p", "§", "Help")'],
  ["a.go", 'Pass string `env:"DB_PASSWORD,required" envDefault:"§"`'],
  ["a.h", '#define WIFI_PASSWORD "§"\nconst char password[] = "§";'],
  ["a.java", 'env.getOrDefault("ADMIN_PASSWORD", "§"); CLIENT_SECRET = new Secret("§");'],
  ["a.java", '"jdbc:oracle:thin:scott/§@db:1521:x"'],
  ["a.py", 'DB_PASSWORD = (\n    "§"\n)'],
  ["a.py", 'add_argument(\n    "--db-password",\n    type=str,\n    default="§",\n)'],
  ["a.js", "program.option('--password <text>', 'Who you are', '§')"],
  ["a.rb", 'ENV.fetch("DB_PASSWORD") { "§" }\nENV.fetch("DB_PASSWORD", "§")'],
  ["pom.xml", "<db.password>§</db.password>"],
  ["run.sh", "sqlcmd -U sa -P §\nopenssl rsa -passin pass:§\necho 'root:§' | chpasswd"],
  ["a.py", 'connect("host=db password=§ dbname=x"); ssh.connect(host, 22, "me", "§"); Redis("db", 1, 0, "§")'],
  ["a.py", 'user, password = "admin", "§"'],
  ["a.js", 'page.fill("#password", "§"); cy.get("[name=password]").type("§"); btoa("me:§")'],
  ["a.java", '@Value("${mail.password:§}") String p; store.load(in, "§".toCharArray());'],
  ["a.ps1", 'ConvertTo-SecureString "§" -AsPlainText'],
  ["run.sh", "smbclient //files/share -U me%§"],
  ["nginx.conf", 'proxy_set_header X-Api-Key "§";'],
  ["a.yml", "password: |\n  §\n  §\nnext: 1"],
  ["a.sql", "INSERT INTO users (name, password) VALUES ('admin', '§');"],
  ["a.rb", 'ENV["SECRET_KEY_BASE"].presence || "§"; redis.auth("§"); NEXUS_PASS = "§"'],
  ["a.html", '<input type="password" name="a" value="§">'],
  ["run.sh", 'echo "§" | sudo -S true\nopenssl enc -aes-256-cbc -k § -in f'],
  ["a.yml", 'db: {user: app, password: §}\nenv:\n  - "DB_PASSWORD=§"'],
  ["a.py", 'password = getpass() or "§"; source.setPassword( "§" ); AES.encrypt(data, "§")'],
  ["a.clj", '{:password "§"} {password, "§"} set(DB_PASSWORD "§")'],
  ["a.yml", "password: &shared §\nadmin_password:\n  §\nnext: 1"],
  ["a.xml", "<password><![CDATA[§]]></password>"],
  ["a.sql", "CREATE USER app WITH PASSWORD '§';"],
];

const KEYS: Sample[] = [
  ["a.ts", 'const apiKey =\n  "§";'],
  ["a.py", 'SIGNING_KEY_V2 = b"§"'],
  ["a.json", '{"client_secret": "§"}'],
  ["a.toml", 'token = "§"'],
  ["a.rb", "{ :auth_token => '§' }"],
  [".env.sample", "SALT=§"],
  [".npmrc", "//registry.test/:_authToken=§"],
  ["a.yml", "secret: >-\n  §\nnext: 1"],
  ["README.md", "Clone https://§@git.test/a.git or get /v1?key=§&q=1"],
];

const LISTS: Sample[] = [
  ["a.py", 'PASSWORDS = ["§"]\nNAMES = ["alice"]'],
  ["a.py", "old_passwords: tuple[str, ...] = (\n    '§',  # it's old\n    b'§',\n)\nuse('other')"],
  ["a.py", 'passwords = frozenset({"§", os.environ["PGPASS"], "§"}); password = ["§"]'],
  ["a.ts", 'const adminPasswords: string[] = ["§", `§`], passwordList = new Set(["§"]);'],
  ["a.json", '{"passwords": [\r\n  "§",\r\n  ["§"]\r\n], "users": ["alice"]}'],
  ["a.go", 'passwords := []string{"§", "§"}\nvar PASSWORDS = [...]string{"§"}'],
  ["a.java", 'List<String> passwords = List.of("§"); String[] PASSWORDS = new String[] {"§"};'],
  ["a.cs", 'var passwords = new List<string> { "§" };'],
  ["a.kt", 'val passwords = listOf("§")'],
  ["a.c", 'const char *passwords[] = {"§", /* old */ "§"};'],
  ["a.rs", 'const PASSWORDS: [&str; 1] = ["§"]; let passwords = vec!["§"];'],
  ["a.php", "'passwords' => array('§'), $passwords = ['§'];"],
  ["a.rb", "PASSWORDS = %w[§ §].freeze"],
  ["a.sh", 'PASSWORDS=(§ "§")'],
  ["a.yml", "db:\n  passwords:\n    - §\n\n    # Old.\n    - '§' # gone\n  users:\n    - alice\npasswords: [§, §]"],
  ["a.yml", "- passwords:\n  - §\n- alice"],
  [".env.example", "DB_PASSWORDS=§,§"],
  ["a.toml", 'passwords = "§,§"'],
];

const KEY_LISTS: Sample[] = [
  ["a.py", 'SECRET_KEY_FALLBACKS = ["§"]\nAPI_KEYS = {"§"}\ntokens = [("a", "§")]'],
  ["a.py", 'PASSWORDS = {"alice": "§", "bob": "§"}'],
  ["a.yml", "api_keys:\n  alice: §\npassword:\n  - §"],
  ["a.js", 'app.keys = ["§"]; config = { secret: ["§"] }'],
];

const PRIVATE_KEYS: Sample[] = [
  ["id.pem", `${marker("BEGIN")}\r\n§\r\n§\r\n${marker("END")}\r\n`],
  ["id.pem", `${marker("BEGIN")}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n§\n${marker("END")}`],
  ["a.json", `{"pem": "${marker("BEGIN")}\\n§\\n§\\n${marker("END")}\\n"}`],
  ["a.ts", `const pem = "${marker("BEGIN")}\\n" +\n  "§\\n" +\n  "§";\nrun();`],
  ["a.go", `// ${marker("BEGIN")}\n// §\n// §\nfunc main() {}`],
];

Deno.test("maskSecrets() masks even a short password wherever one is given", () => {
  for (const sample of PASSWORDS) check(sample, SHORT);
  check(["a.py", 'password = "§"'], "swordfish");
  check(["a.py", 'password = "§"'], "three plain words");
  check([".env.example", "DB_PASSWORD=§"], "p@ss;w0rd(#)");
  check([".env.example", "URL=amqp://me:§@mq"], "p@ss:w0rd");
});

Deno.test("maskSecrets() masks long values given to key names", () => {
  for (const sample of KEYS) check(sample, NOISE);
  check(["a.ts", 'const API_KEY = "§"'], "abcdefghijklmnopqrstuvwxyz");
});

Deno.test("maskSecrets() masks a fallback that is a named argument, or is assigned in a branch", () => {
  const samples: Sample[] = [
    ["a.py", 'a = env.str("DB_PASSWORD", "§")\nb = config("DB_PASSWORD", cast=str, default="§")'],
    ["a.py", 'p = os.getenv("DB_PASSWORD")\nif not p:\n    p = "§"'],
    ["a.go", 'p := os.Getenv("DB_PASSWORD")\n\tif p == "" {\n\t\tp = "§"\n\t}'],
    ["a.go", 'p := os.Getenv("DB_PASSWORD")\n\tif p == "" {\n\t\tmode = "anonymous"\n\t}'],
  ];
  for (const sample of samples) check(sample, "swordfish");
});

Deno.test("maskSecrets() masks a short key that stands alone before a host or in a query", () => {
  const urls = ["redis://§@cache:6379", "git+https://§:@example.test/a.git", "https://example.test/v1?q=a&key=§&n=1"];
  for (const url of urls) {
    check(["a.py", `URL = "${url}"`], NOISE.slice(0, 12));
    for (const name of ["deploy-bot", "k8s_svc_acct", "rabbitmq"]) check(["a.py", `URL = "${url.replace("§", name)}"`]);
  }
});

Deno.test("maskSecrets() masks each value of a list under such a name", () => {
  for (const sample of LISTS) check(sample, "short");
  for (const sample of KEY_LISTS) check(sample, NOISE);
  check(["a.py", 'PASSWORDS = ["§", "§"]'], NOISE.repeat(5));
  check(["a.py", 'PASSWORDS = [f("§"), "§"]'], `ghp_${NOISE.repeat(5)}`);
});

Deno.test("maskSecrets() masks the tokens of providers wherever they stand", () => {
  const prefixes = "sk- sk-ant- sk-proj- ghp_ gho_ ghs_ github_pat_ xoxb- xoxp- xoxs- AIza npm_ glpat- dop_v1_ shpat_";
  const tokens = [...prefixes.split(" "), "shpss_", `pypi-${"AgEIcHlwaS5vcmc"}`].map((prefix) => prefix + NOISE);
  tokens.push("AKIA" + NOISE.toUpperCase().slice(0, 16), `eyJ${NOISE}.eyJ${NOISE}.${NOISE}`);
  for (const token of tokens) check(["a.ts", 'use("§"); // was §'], token);
});

Deno.test("maskSecrets() masks a private key and keeps the lines and quotes around it", () => {
  for (const sample of PRIVATE_KEYS) check(sample, `${NOISE}+/${NOISE}`);
});

Deno.test("findSecrets() gives the kind and the lines, and not the value", () => {
  const text = `\n${marker("BEGIN")}\n${NOISE}\nAb==\n${marker("END")}\ntoken = "ghp_${NOISE}"`;
  assert.deepEqual(findSecrets(text), [
    { kind: "private-key", start: 3, end: 4 },
    { kind: "github-token", start: 6, end: 6 },
  ]);
});

Deno.test("maskSecrets() leaves code, names, placeholders, references and hashes alone", () => {
  const samples: Sample[] = [
    ["a.ts", "const apiKey = loadApiKeyFromEnvironment(); password = hashed2; PASSWORD=other"],
    ["a.py", "token = some_long_variable_name_here\nif password is sentinel1: f(password=password2)"],
    ["a.py", 'def f():\n    """Doc."""\n    password = value123'],
    ["a.ts", 'type = hide ? "password" : "text"; log("password: " + p + "!"); ({ password: "Your password" })'],
    ["a.ts", 'const labels = { showPassword: "Show", password: "Enter it again" }, RESET_PASSWORD = "/reset";'],
    ["intl/country/en-GB.json", '{"PW": "Palau"}'],
    ["a.ts", 'const messages = { password: "label.password" };'],
    ["a.md", 'fields: ["password = forms.CharField(min_length=8)"]'],
    ["locales/de.yml", "password: Kennwort"],
    ["a.php", 'login($user, "oidc"); $password = "$other";'],
    ["a.ts", 'const STORAGE_KEY = "vite-ui-theme-preference", RESET_PASSWORD = "auth/reset-password";'],
    ["a.ts", "const url = `postgres://${user}:${password}@db`, site = 'http://localhost:3000/@scope/name';"],
    ["a.py", 'password = input("Secret1:"); add("--password", help="Yours"); add("--port", default="8080")'],
    ["a.go", 'flag.String("password", "", "pass1"); flags.StringP("password", "p", "", "pass1")'],
    ["a.config", 'name="System, PublicKeyToken=b77a5c561934e089" publicKeyToken="b03f5f7f11d50a3a"'],
    ["a.md", "flask-cors task-runner-for-the-whole-project npm_config_x sk-learn-compatible-estimators"],
    [".env.example", "PASSWORD=CHANGE_ME\nAPI_KEY=your-api-key-here\nTOKEN=xxx\nDB_PASSWORD=$OTHER\nA_PASSWORD=\nB=1"],
    [".env.example", `OPENAI_API_KEY=sk-${"x".repeat(32)}\nURL=postgres://user:password@host/db`],
    ["ci.yml", "password: ${{ secrets.PASS }}\nid-token: write\nkey: cache-${{ hash }}\nroot_password: *shared"],
    ["package.json", '{"@inquirer/password": "^4.0.1", "jsonwebtoken": "9.0.0", "./password": "./dist/p.js"}'],
    ["package-lock.json", `{"integrity": "sha512-${NOISE}${NOISE}=="}`],
    ["go.sum", `example.test/token v1.0.0 h1:${NOISE}=`],
    ["a.md", `${marker("BEGIN")}\n...\n${marker("END")}`],
    ["a.md", "The password is required. The password is SHA-256 hashed. Send a Bearer token."],
    ["a.md", '{name: apiKey, signature: "const token = createTokenFromRequestHeaders(req)", cite: "a/key.ts#L1-L2"}'],
    ["a.md", 'secret_key: [a_very_long_identifier_name]\npassword: "src/secret_key_management_helpers.ts#L1-L2"'],
    ["a.md", '{signature: "password: Base64String", doc: "The password:", id: "a.ts::Token.key2"}'],
    ["a.py", 'tokens = ["NAME", "->", "left_parenthesis_token"]; passwords = [u["name"] for u in all if u != "root"]'],
    ["a.py", "tokens = [(r'0x[0-9a-f]+', Hex), ('[^*/]+', Text)]"],
    ["bun.lock", '"@inquirer/password": ["@inquirer/password@5.1.1", ""], "js-tokens": ["js-tokens@10.0.0"]'],
    ["a.php", "'password' => ['required', 'confirmed', 'max:255'], 'passwords' => ['title' => 'Reset']"],
    ["a.ts", 'const passwords = (user: "admin") => f("other"); ({ password: { type: "varchar255" } })'],
    ["compose.yml", "secrets:\n  - db_password_v2\n  - source: certificate1\npasswords:\n  edit:\n    - title"],
  ];
  for (const sample of samples) check(sample);
});

Deno.test("a planted secret never survives, whatever lines stand around it", async () => {
  const secret = fc.stringMatching(/^([a-z][A-Z][0-9]){8,20}$/);
  const line = fc.stringMatching(/^[a-z (){};=]{0,40}$/);
  const sample = fc.constantFrom(...PASSWORDS, ...KEYS, ...LISTS, ...KEY_LISTS, ...PRIVATE_KEYS);
  const property = fc.property(sample, secret, line, line, ([path, text], value, above, below) => {
    const planted = [above, text.replaceAll("§", value), below].join("\n");
    const masked = maskSecrets(planted, path).text;
    assert.ok(!masked.includes(value), planted);
    assert.equal(masked.split("\n").length, planted.split("\n").length);
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

Deno.test("findSecrets() does not read a long text again for each list that opens in it", () => {
  for (const unit of ["keys=[ # ", "keys=a,"]) {
    assert.equal(findSecrets(`${unit.repeat(20_000)}\nghp_${NOISE}`, ".env.example").at(-1)?.start, 2);
  }
});

Deno.test("findSecrets() gets through a megabyte line of near misses", () => {
  for (const unit of ["key", "sk-", "-eyJ", "a://b:", "password=", "token: '", "curl "]) {
    assert.ok(findSecrets(`${unit.repeat(2 ** 20 / unit.length)}\nghp_${NOISE}`, "a.ts").some((f) => f.start === 2));
  }
});
