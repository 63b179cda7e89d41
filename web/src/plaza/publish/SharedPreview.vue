<!-- Exactly what will be shared, beside what was taken out and why. -->
<script setup lang="ts">
import { NInput } from 'naive-ui'
import { computed } from 'vue'
import FormField from '@/common/FormField.vue'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import ChoiceSelect from '@/schema/ChoiceSelect.vue'
import { plazaWords } from '../plaza'
import RightList from '../RightList.vue'
import { blanksOf, describePlaces, slotTitle, spellSlots } from '../slots'
import TemplateOutline from '../TemplateOutline.vue'
import type { Preview, Redaction } from './publication'
import RemovalList from './RemovalList.vue'

const props = defineProps<{ preview: Preview }>()
const redaction = defineModel<Redaction>({ required: true })

const t = texts({
  shared: ['What will be shared', '将要分享的内容'],
  removed: ['What was taken out', '已去除的内容'],
  more: ['Take out more', '继续去除'],
  moreHelp: [
    'Names, places or figures that only you know to be private. Type one and press Enter.',
    '只有你才知道需要保密的人名、地名或数字，输入后按回车。',
  ],
  blanks: ['Blanks that importers fill in', '导入者需要补充的空缺'],
  about: ['Tell them what belongs here', '告诉对方这里应该填什么'],
})

const template = computed(() => props.preview.template)
const slots = computed(() => template.value.slots ?? [])
const byline = computed(() => {
  const { contributor, category, tags = [] } = template.value
  return [contributor, category, ...tags].filter(Boolean).join(' · ')
})
const change = (part: Partial<Redaction>) => (redaction.value = { ...redaction.value, ...part })
</script>

<template>
  <!-- Enter in one of its boxes must not publish. -->
  <div class="sides" @keydown.enter="($event.target as Element).matches('input') && $event.preventDefault()">
    <div class="stack">
      <PanelCard :title="t.shared">
        <div>
          <h3>{{ template.name }}</h3>
          <p class="small muted">{{ byline }}</p>
          <p v-for="text in [template.description, template.note].filter(Boolean)" :key="text!">
            {{ spellSlots(text!, slots) }}
          </p>
        </div>
        <TemplateOutline :template="template" />
      </PanelCard>
      <PanelCard :title="plazaWords.touches"><RightList :rights="preview.rights" :slots="slots" /></PanelCard>
    </div>
    <div class="stack">
      <PanelCard :title="t.removed">
        <RemovalList :preview="preview" :kept="redaction.keep" @keep="change({ keep: $event })" />
        <FormField v-slot="{ id }" :label="t.more" field="remove" :help="t.moreHelp">
          <ChoiceSelect
            :id="id"
            :value="redaction.remove"
            :show="false"
            :show-arrow="false"
            tag
            multiple
            @update:value="change({ remove: $event })"
          />
        </FormField>
      </PanelCard>
      <PanelCard v-if="blanksOf(template).length" :title="t.blanks">
        <FormField
          v-for="{ name = '', ...slot } in blanksOf(template)"
          :key="name"
          v-slot="{ id }"
          :label="slotTitle(name, slots)"
          :field="`about.${name}`"
          :help="describePlaces(slot, template)"
        >
          <NInput
            :value="redaction.about[name] ?? slot.about"
            :placeholder="t.about"
            :input-props="{ id, autocomplete: 'off' }"
            @update:value="change({ about: { ...redaction.about, [name]: $event } })"
          />
        </FormField>
      </PanelCard>
    </div>
  </div>
</template>

<style scoped>
.sides {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr));
  gap: 14px;
}
h3 {
  color: var(--accent);
}
</style>
