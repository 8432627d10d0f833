const TEMPLATE = /\.(example|sample|template|dist|defaults|pub)$/i;

const ENV_FILE = /(^|\/)(\.env([._-][^/]*|rc)?|\.dev\.vars)$|\.env$/i;
const ENV_TEMPLATE = /(^|[./_-])(example|sample|template|tmpl|tpl)([._-][^/]*)?$/i;

const SECRET = [
  /\.(pem|key|p12|pfx|jks|keystore|ppk|kdbx|tfvars|tfstate)$/,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)[^/]*$/,
  /(^|\/)(\.npmrc|\.pypirc|[._]netrc|\.pgpass|\.my\.cnf|\.htpasswd|\.git-credentials)$/,
  /(service[-_]?account|client_secret|firebase-adminsdk)[^/]*\.json$/,
  /(^|\/)\.?(credentials|secrets?)\.(json|ya?ml|toml|ini)$/,
  /(^|\/)(\.ssh|\.gnupg|\.aws|\.azure|\.kube|\.config\/gcloud|\.config\/gh)(\/|$)/,
  /(^|\/)\.docker\/config\.json$/,
  /(^|\/)\.terno\/[^/]*(auth|token|mcp\.json$)/,
  /^\/proc\/.+\/environ$/,
].map((pattern) => new RegExp(pattern, 'i'));

/** Other people's code, where a `.pem` is a list of certificates that a library needs. */
export const NOT_SEARCHED: ReadonlySet<string> = new Set(['.git', 'node_modules', 'site-packages', '__pycache__']);

/** Whether a file's name says that it holds keys or passwords. The path has forward slashes. */
export function isSecretFile(path: string): boolean {
  return isEnvFile(path) || (!TEMPLATE.test(path) && SECRET.some((pattern) => pattern.test(path)));
}

/** Whether it is a `.env` file of some kind, and not the example of one. */
export function isEnvFile(path: string): boolean {
  return ENV_FILE.test(path) && !TEMPLATE.test(path) && !ENV_TEMPLATE.test(path);
}
