<!-- What is inside a property is drawn only when it is opened, so a schema may contain itself. -->
<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue'
import { computed, ref } from 'vue'
import { writeJson } from '@/api/json'
import { texts } from '@/language'
import { propertiesOf, resolve, typeName, type Property, type Schemas } from './openapi'
import ProseText from './ProseText.vue'

const props = defineProps<{ property: Property; schemas: Schemas }>()
const t = texts({ required: ['required', '必有'], oneOf: ['One of:', '可选值：'], default: ['Default:', '默认值：'] })

const isOpen = ref(false)
const schema = computed(() => resolve(props.property.schema, props.schemas))
const inside = computed(() => propertiesOf(props.property.schema, props.schemas))
const fallback = computed(() => writeJson(schema.value.default).replace(/^(null|""|\[\]|\{.*\})$/, ''))
</script>

<template>
  <li>
    <div class="property">
      <div>
        <button v-if="inside.length" class="plain name" :aria-expanded="isOpen" @click="isOpen = !isOpen">
          <component :is="isOpen ? ChevronDown : ChevronRight" :size="13" />
          <code>{{ property.name }}</code>
        </button>
        <code v-else class="name">{{ property.name }}</code>
        <span v-if="property.required" class="bad" role="img" :aria-label="t.required" :title="t.required">*</span>
      </div>
      <code class="muted">{{ typeName(property.schema, schemas) }}</code>
      <div class="small muted">
        <p v-if="schema.description"><ProseText :text="schema.description" /></p>
        <p v-if="schema.enum">
          {{ t.oneOf }} <ProseText :text="schema.enum.map((value) => `\`${value}\``).join(' ')" />
        </p>
        <p v-if="fallback">{{ t.default }} <ProseText :text="`\`${fallback}\``" /></p>
      </div>
    </div>
    <ul v-if="isOpen" class="plain">
      <PropertyRow v-for="(each, index) in inside" :key="index" :property="each" :schemas="schemas" />
    </ul>
  </li>
</template>

<style scoped>
.property {
  display: grid;
  grid-template-columns: minmax(0, 3fr) minmax(0, 3fr) minmax(0, 6fr);
  gap: 12px;
  align-items: baseline;
  padding: 4px 0;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}
.name {
  position: relative;
  margin-right: 2px;
  padding-left: 15px;
}
button.name {
  color: var(--accent);
}
.lucide {
  position: absolute;
  top: 5px;
  left: 0;
}
ul {
  margin-left: 6px;
  padding-left: 10px;
  border-left: 1px solid var(--line);
}
</style>
