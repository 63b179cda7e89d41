<!-- Fields side by side where there is room. -->
<template>
  <div class="field-row"><slot /></div>
</template>

<style scoped>
.field-row {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(160px, 100%), 1fr));
  gap: 12px;
}
</style>
