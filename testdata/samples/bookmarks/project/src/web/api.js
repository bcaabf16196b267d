/** Asks the server for every bookmark. */
export async function fetchBookmarks() {
  const response = await fetch("/api/bookmarks");
  return response.json();
}

export function hostOf(bookmark) {
  return new URL(bookmark.url).host;
}
