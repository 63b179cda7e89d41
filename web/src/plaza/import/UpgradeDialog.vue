<script setup lang="ts">
import { reactive } from 'vue'
import type { Schemas, TaskDocument } from '@/api/types'
import FormDialog from '@/common/FormDialog.vue'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import { readListing } from '../plaza'
import SunkenBox from '../SunkenBox.vue'
import { requireConsent } from './consent'
import { upgrade, type Bindings, type Origin, type Owned } from './origin'
import SlotField from './SlotField.vue'
import UpdateTerms from './UpdateTerms.vue'
import { importWords } from './words'

const props = defineProps<{ owned: Owned; origin: Origin; update: Schemas['TemplateUpdate']; task?: TaskDocument }>()
const emit = defineEmits<{ upgraded: [] }>()

const t = texts({
  title: (version: number) => [`Update to version ${version}`, `更新到第 ${version} 版`],
  newSlots: [
    'It has new blanks to fill. It does not run while one is empty.',
    '新版本有新的空缺需要补充，填写完之前无法运行。',
  ],
})

// Consent is to what was shown, whatever is published meanwhile.
const { origin, update } = props
const slots = [...origin.slots, ...update.new_slots]
const next = useLoad(() => readListing(origin.template!, update.version))
const given = reactive({ consent: false, overwrite: false })
const bindings = reactive<Bindings>({})

async function send() {
  requireConsent(update, given)
  await upgrade(props.owned, { version: update.version, ...given, bindings })
  emit('upgraded')
}
</script>

<template>
  <FormDialog :title="t.title(update.version)" :action="importWords.update" :width="600" :send="send">
    <UpdateTerms
      v-model:consent="given.consent"
      v-model:overwrite="given.overwrite"
      :update="update"
      :slots="slots"
      :task="task"
    />
    <p v-if="update.new_slots.length" class="muted">{{ t.newSlots }}</p>
    <SunkenBox v-for="slot in update.new_slots" :key="slot.name">
      <SlotField v-model="bindings[slot.name ?? '']" :of="slot" :template="{ task: next.data?.template.task, slots }" />
    </SunkenBox>
  </FormDialog>
</template>
