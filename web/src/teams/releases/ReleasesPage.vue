<script setup lang="ts">
import ReleaseList from './ReleaseList.vue'
</script>

<template>
  <div class="page"><ReleaseList /></div>
</template>
