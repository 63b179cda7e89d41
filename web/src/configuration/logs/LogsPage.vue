<script setup lang="ts">
import ServerLog from './ServerLog.vue'
</script>

<template>
  <div class="page"><ServerLog /></div>
</template>

<style scoped>
.page {
  height: 100%;
}
</style>
