<script setup lang="ts">
import { ref } from 'vue'
import { api } from '@/api'
import FormDialog from '@/common/FormDialog.vue'
import { at, plazaWords, type Listing } from '../plaza'
import CardFields from '../publish/CardFields.vue'
import { cardOf } from '../publish/publication'

const props = defineProps<{ listing: Listing }>()
const emit = defineEmits<{ saved: [] }>()

const card = ref(cardOf(props.listing))

async function save() {
  await api.patch('/templates/{id}', { ...at(props.listing.id), body: card.value })
  emit('saved')
}
</script>

<template>
  <FormDialog :title="plazaWords.editCard" :width="600" :send="save">
    <CardFields v-model="card" :kind="listing.kind" />
  </FormDialog>
</template>
