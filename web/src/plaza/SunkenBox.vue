<template>
  <div class="stack"><slot /></div>
</template>

<style scoped>
div {
  gap: 10px;
  padding: 10px 12px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--sunken);
}
</style>
