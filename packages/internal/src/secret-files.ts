const TEMPLATE = /\.(example|sample|template|dist|defaults|pub)$/i;

const SECRET = [
  /(^|\/)\.env([.-][^/]*|rc)?$/,
  /\.(env|pem|key|p12|pfx|jks|keystore|ppk|kdbx|tfvars|tfstate)$/,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)[^/]*$/,
  /(^|\/)(\.npmrc|\.pypirc|[._]netrc|\.pgpass|\.my\.cnf|\.htpasswd|\.git-credentials|\.dev\.vars)$/,
  /(^|\/)\.?(credentials|secrets?)\.(json|ya?ml|toml|ini)$/,
  /(^|\/)(\.ssh|\.gnupg|\.aws|\.azure|\.kube|\.config\/gcloud|\.config\/gh)(\/|$)/,
  /(^|\/)\.docker\/config\.json$/,
  /(^|\/)\.terno\/[^/]*(auth|token)/,
  /^\/proc\/.+\/environ$/,
].map((pattern) => new RegExp(pattern, 'i'));

/** Whether a file's name says that it holds keys or passwords. The path has forward slashes. */
export function isSecretFile(path: string): boolean {
  return !TEMPLATE.test(path) && SECRET.some((pattern) => pattern.test(path));
}
