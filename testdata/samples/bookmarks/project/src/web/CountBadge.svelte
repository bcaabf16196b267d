<script>
  import { fetchBookmarks } from "./api.js";

  let count = $state(0);

  async function load() {
    count = (await fetchBookmarks()).length;
  }
</script>

<button onclick={load}>{count} saved</button>
