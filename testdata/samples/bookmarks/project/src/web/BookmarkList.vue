<script setup lang="ts">
import { onMounted, ref } from "vue";
import type { Bookmark } from "@shared/bookmark";
import { fetchBookmarks, hostOf } from "./api.js";

const bookmarks = ref<Bookmark[]>([]);

async function refresh() {
  bookmarks.value = await fetchBookmarks();
}

onMounted(refresh);
</script>

<template>
  <button @click="refresh">Refresh</button>
  <a v-for="bookmark in bookmarks" :key="bookmark.id" :href="bookmark.url">{{ hostOf(bookmark) }}</a>
</template>
