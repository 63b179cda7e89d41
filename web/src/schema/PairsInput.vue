<!-- Names with their values. -->
<script setup lang="ts">
import { Hash, Plus, Type, X } from '@lucide/vue'
import { NButton, NInput } from 'naive-ui'
import { nextTick, useTemplateRef } from 'vue'
import IconButton from '@/common/IconButton.vue'
import { texts } from '@/language'
import { words } from '@/language/words'
import TemplateInput from '@/steps/values/TemplateInput.vue'
import JsonInput from './JsonInput.vue'
import { readPairs, writePairs, type NamedValue } from './pairs'
import { convert } from './shapes'
import { useTyping } from './typing'

const model = defineModel<unknown>()

const t = texts({
  value: ['Value', '值'],
  asText: ['Taken as text. Switch to a number or JSON', '当前按文本处理，点击改为数字或 JSON'],
  asJson: ['Taken as a number or JSON. Switch to text', '当前按数字或 JSON 处理，点击改为文本'],
})

const list = useTemplateRef('list')
const pairs = useTyping(model, readPairs, writePairs)

function change(at: number, changes: Partial<NamedValue>) {
  pairs.value = pairs.value.map((pair, each) => (each === at ? { ...pair, ...changes } : pair))
}

function retype(at: number, { value, isText }: NamedValue) {
  change(at, { isText: !isText, value: isText ? convert(value, 'json') : (convert(value, 'text') ?? '') })
}

async function add() {
  pairs.value = [...pairs.value, { name: '', value: '', isText: true }]
  await nextTick()
  list.value?.querySelector<HTMLElement>('.pair:last-of-type input')?.focus()
}
</script>

<template>
  <div ref="list" class="pairs">
    <div v-for="(pair, at) in pairs" :key="at" class="pair">
      <NInput
        :value="pair.name"
        :placeholder="words.name"
        :input-props="{ 'aria-label': words.name, autocomplete: 'off', spellcheck: false }"
        @update:value="change(at, { name: $event })"
      />
      <TemplateInput
        v-if="pair.isText"
        :model-value="String(pair.value)"
        :label="t.value"
        :placeholder="t.value"
        @update:model-value="change(at, { value: $event })"
      />
      <JsonInput
        v-else
        :model-value="pair.value"
        :label="t.value"
        :rows="1"
        @update:model-value="change(at, { value: $event })"
      />
      <span class="buttons">
        <IconButton
          :icon="pair.isText ? Type : Hash"
          :label="pair.isText ? t.asText : t.asJson"
          size="tiny"
          @click="retype(at, pair)"
        />
        <IconButton
          :icon="X"
          :label="words.remove"
          size="tiny"
          @click="pairs = pairs.filter((_, each) => each !== at)"
        />
      </span>
    </div>
    <NButton size="small" dashed class="add" @click="add">
      <template #icon><Plus :size="14" /></template>
      {{ words.add }}
    </NButton>
  </div>
</template>

<style scoped>
.pairs {
  display: grid;
  gap: 6px;
}
.pair {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 2fr) auto;
  gap: 4px;
  align-items: start;
}
.buttons {
  display: flex;
  padding-top: 5px;
  opacity: 0.7;
}
.add {
  justify-self: start;
}
</style>
