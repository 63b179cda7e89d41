<!-- What a person agrees to by importing: what it will touch, and what they must bring. -->
<script setup lang="ts">
import FormField from '@/common/FormField.vue'
import { plazaWords, type Template } from './plaza'
import RightList from './RightList.vue'
import type { Right } from './rights'
import SlotList from './SlotList.vue'
import { blanksOf } from './slots'
import SunkenBox from './SunkenBox.vue'

defineProps<{ template: Template; rights: Right[] }>()
</script>

<template>
  <FormField :label="plazaWords.touches">
    <SunkenBox><RightList :rights="rights" :slots="template.slots" /></SunkenBox>
  </FormField>
  <FormField v-if="blanksOf(template).length" :label="plazaWords.needs">
    <SunkenBox><SlotList :template="template" /></SunkenBox>
  </FormField>
</template>
