// The server dates the journal and its download, so it is told the reader's time zone.

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const cookie = `zone=${timeZone}|${-new Date().getTimezoneOffset()}`;
const isSet = () => document.cookie.split("; ").includes(cookie);

if (!isSet()) {
  document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;
  // Never over somebody's writing.
  if (isSet() && !document.querySelector("textarea")) location.reload();
}
