<!-- It appears once `usePassword` has been asked for one. -->
<script setup lang="ts">
import OwnPassword from '@/signin/OwnPassword.vue'

const password = defineModel<string | null>()
</script>

<template>
  <OwnPassword v-if="password !== undefined" v-model="password" />
</template>
