<!-- The soul, as a form or as Markdown. The slot is for what is edited beside it either way. -->
<script setup lang="ts">
import { NInput, NRadioButton, NRadioGroup } from 'naive-ui'
import { shallowRef, useId } from 'vue'
import { describeError } from '@/api/error'
import { useFeedback } from '@/common/feedback'
import FormField from '@/common/FormField.vue'
import PanelCard from '@/common/PanelCard.vue'
import { texts } from '@/language'
import SoulFields from './SoulFields.vue'
import type { Soul } from './useSoul'

const props = defineProps<{ soul: Soul }>()

const t = texts({
  title: ['Soul', '角色定位'],
  form: ['Form', '表单'],
  help: [
    'The same soul as in the form. Fill in a part there to see how it is written here.',
    '与表单是同一份内容。在表单中填写某一项，就能看到它在这里的写法。',
  ],
})

const [{ attempt }, group] = [useFeedback(), useId()]
const unreadable = shallowRef<string>()

const read = (work: () => Promise<void>) =>
  work().then(
    () => (unreadable.value = undefined),
    (error: unknown) => (unreadable.value = describeError(error)),
  )
const show = (isMarkdown: boolean) => (isMarkdown ? attempt(props.soul.showMarkdown) : read(props.soul.showForm))
</script>

<template>
  <PanelCard :title="t.title">
    <template #aside>
      <NRadioGroup size="small" :name="group" :value="soul.markdown !== undefined" @update:value="show">
        <NRadioButton :value="false" :label="t.form" />
        <NRadioButton :value="true" label="Markdown" />
      </NRadioGroup>
    </template>
    <SoulFields v-if="soul.markdown === undefined" :model-value="soul.parts" @update:model-value="soul.setParts" />
    <FormField v-else v-slot="{ id }" field="markdown" label="soul.md" :help="t.help" :error="unreadable">
      <NInput
        type="textarea"
        class="mono"
        :value="soul.markdown"
        :autosize="{ minRows: 12, maxRows: 30 }"
        placeholder=""
        :input-props="{ id, spellcheck: false }"
        @update:value="soul.type"
        @blur="read(soul.commit)"
      />
    </FormField>
    <slot />
  </PanelCard>
</template>
