<!-- For a step's form: a pack, or one of the files or scripts of the step's `pack`. -->
<script setup lang="ts">
import { api } from '@/api'
import { useLoad } from '@/common/load'
import { texts } from '@/language'
import LoadedSelect from '@/schema/LoadedSelect.vue'
import { useFormValues } from '@/schema/tables'
import { loadPacks } from './packs'

const props = defineProps<{ id: string; what: 'pack' | 'pack_file' | 'pack_script' }>()
const value = defineModel<string | null>()

const t = texts({
  none: ['Choose a pack that has some', '请先选择带有这类文件的技能包'],
  unavailable: (name: string) => [`${name} (not available)`, `${name}（不可用）`],
})

const valueOf = useFormValues()
const load = useLoad(
  async () => {
    const packs = await loadPacks()
    if (props.what === 'pack')
      return packs.map(({ name, available }) => ({ value: name, label: available ? name : t.unavailable(name) }))
    const id = packs.find(({ name }) => name === valueOf('pack'))?.id
    const files = id ? (await api.get('/packs/{id}', { params: { path: { id } } })).files : []
    return files.flatMap(({ path, script }) =>
      script || props.what === 'pack_file' ? { value: path, label: path } : [],
    )
  },
  { on: () => valueOf('pack') },
)
</script>

<template>
  <LoadedSelect :id="id" v-model="value" :load="load" :none="t.none" />
</template>
