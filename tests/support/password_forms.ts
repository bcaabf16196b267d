/** The ways in which people write a password down, each escaped as its format asks. */

import { Buffer } from "node:buffer";

const double = (text: string) => JSON.stringify(text);
const single = (text: string) => `'${text.replace(/['\\]/g, "\\$&")}'`;
const doubled = (text: string) => `'${text.replaceAll("'", "''")}'`;
const shell = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
const xml = (text: string) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
/** Where nothing can quote it, people choose a password without these. */
const without = (marks: RegExp, text: string) => text.replace(marks, "");
const unspaced = (text: string) => without(/ /g, text);

/** A file's name, and its text for a password. */
export const PASSWORD_FORMS: [name: string, write: (password: string) => string][] = [
  ["settings.py", (p) => `SECRET_KEY = ${single(p)}`],
  ["databases.py", (p) => `DATABASES = {"default": {"USER": "app", "PASSWORD": ${double(p)}}}`],
  ["fallback.py", (p) => `import os\nMAIL = os.environ.get("SMTP_PASSWORD", ${double(p)})`],
  ["client.py", (p) => `def connect(host, password: str = ${double(p)}):\n    smtp.login("bot", ${single(p)})`],
  ["url.py", (p) => `URL = ${double(`postgres://app:${unspaced(p)}@db.internal/shop`)}`],
  ["odbc.py", (p) => `ODBC = ${single(`SERVER=db;UID=sa;PWD={${p.replaceAll("}", "}}")}};`)}`],
  ["cookie.ts", (p) => `export const cookieSecret = process.env.COOKIE_SECRET || ${single(p)};`],
  ["orm.ts", (p) => `export const db = new Sequelize("app", "root", ${double(p)}, { host: "db" });`],
  ["mail.js", (p) => `module.exports = { auth: { user: "bot", pass: ${single(p)} } };`],
  ["main.go", (p) => `package main\n\nconst dbPassword = ${double(p)}`],
  ["raw.go", (p) => `package main\n\nvar jwtSecret = []byte(\`${without(/`/g, p)}\`)`],
  ["Db.java", (p) => `class Db { Object c = DriverManager.getConnection(URL, "sa", ${double(p)}); }`],
  ["Keys.kt", (p) => `val apiKey: String = ${double(p).replaceAll("$", "\\$")}`],
  ["Mail.cs", (p) => `class Mail { const string Password = @"${p.replaceAll('"', '""')}"; }`],
  ["Login.cs", (p) => `class Login { object c = new NetworkCredential("bot", ${double(p)}); }`],
  ["lib.rs", (p) => `pub const ADMIN_PASSWORD: &str = ${double(p)};`],
  ["wifi.h", (p) => `#define WIFI_PASSWORD ${double(p)}`],
  ["Api.swift", (p) => `let clientSecret = ${double(p)}`],
  ["wp-config.php", (p) => `<?php\ndefine( 'DB_PASSWORD', ${single(p)} );`],
  ["database.php", (p) => `<?php\nreturn ['password' => env('DB_PASSWORD', ${single(p)})];`],
  ["seeds.rb", (p) => `User.create!(email: "a@b.test", password: ${single(p)})`],
  ["deploy.sh", (p) => `export DB_PASSWORD=${shell(p)}`],
  ["backup.sh", (p) => `mysqldump -u root -p${shell(p)} shop\ncurl -u ${shell(`bot:${p}`)} localhost`],
  ["Makefile", (p) => `seed:\n\tmongosh -u root -p ${shell(p)} seed.js`],
  ["Dockerfile", (p) => `FROM alpine\nENV ADMIN_PASSWORD=${double(p)}`],
  ["package.json", (p) => JSON.stringify({ scripts: { migrate: `migrate --password ${shell(p)}` } })],
  ["appsettings.json", (p) => JSON.stringify({ Db: `Server=db;User Id=sa;Password=${without(/[;'"]/g, p)};` })],
  ["config.json", (p) => JSON.stringify({ smtp: { password: p } }, undefined, 2)],
  [
    "compose.yml",
    (p) => `services:\n  db:\n    image: postgres\n    environment:\n      POSTGRES_PASSWORD: ${doubled(p)}`,
  ],
  ["application.yml", (p) => `datasource:\n  password: a${without(/[: ]/g, p)}`],
  ["pod.yaml", (p) => `env:\n  - name: DB_PASSWORD\n    value: ${double(p)}`],
  ["vault.yaml", (p) => `apiVersion: v1\nkind: Secret\nstringData:\n  admin: ${doubled(p)}`],
  ["config.toml", (p) => `[db]\npassword = ${double(p)}`],
  ["app.ini", (p) => `[db]\npassword = ${p}`],
  ["app.properties", (p) => `spring.datasource.password=${p.replaceAll("\\", "\\\\")}`],
  ["redis.conf", (p) => `requirepass ${double(p)}`],
  ["settings.xml", (p) => `<server><password>${xml(p)}</password></server>`],
  ["web.config", (p) => `<add key="SmtpPassword" value="${xml(p)}" />`],
  ["main.tf", (p) => `variable "db_password" {\n  type    = string\n  default = ${double(p)}\n}`],
  ["init.sql", (p) => `CREATE USER app WITH PASSWORD ${doubled(p)};`],
  ["README.md", (p) => `# Staging\n\n- **Password:** \`${without(/`/g, p)}\``],
  [".env", (p) => `ANYTHING=${p}`],
  [".env.production", (p) => `# OLD=${p}\nexport NEW=${double(p)}`],
  [".pgpass", (p) => `db:5432:shop:app:${p.replace(/[:\\]/g, "\\$&")}`],
  [".netrc", (p) => `machine git.internal login bot password ${double(p)}`],
  [".npmrc", (p) => `_auth=${Buffer.from(p).toString("base64")}\n//registry.internal/:_password=${p}`],
  ["master.key", (p) => p],
];

/** The first stretch of `password` that is in `text` and is too long to be there by chance. */
export function traceOf(password: string, text: string, length: number): string | undefined {
  const stretches = Array.from({ length: password.length - length + 1 }, (_, i) => password.slice(i, i + length));
  return stretches.find((stretch) => text.includes(stretch));
}

/** `count` passwords of 12 to 40 printable characters, the same for the same seed. */
export function randomPasswords(seed: number, count: number): string[] {
  const below = (limit: number) => Math.floor((seed = seed * 48_271 % 0x7fff_ffff) / 0x7fff_ffff * limit);
  const password = () => String.fromCharCode(...Array.from({ length: 12 + below(29) }, () => 32 + below(95)));
  return Array.from({ length: count }, password);
}
